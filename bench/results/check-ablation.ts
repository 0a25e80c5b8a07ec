// What each check adds. A table's evidence is gathered once, without the network, and judged again without each check's.
import { ROW_CHECKS, VALUE_CHECKS } from '../../src/detect/checks';
import { createTableContext, finish } from '../../src/detect/context/table-context';
import { checkRows, checkValues } from '../../src/detect/detector';
import type { Findings } from '../../src/detect/findings';
import { scoreCells } from '../../src/detect/judge/cells';
import type { Evidence } from '../../src/detect/judge/observations';
import { WEIGHTS } from '../../src/detect/judge/weights';
import { report } from '../../src/detect/report';
import { lexiconFor, type Runtime } from '../../src/pipeline/runtime';
import type { Table } from '../../src/table/table';

/** Stands for taking nothing out. */
export const EVERY_CHECK = '';

function without(evidence: Evidence, name: string): Evidence {
  const strip = (found: Evidence['value']): Evidence['value'] =>
    new Map(
      [...found]
        .map(([at, judged]) => [at, judged.filter(({ check }) => check !== name)] as const)
        .filter(([, judged]) => judged.length > 0),
    );
  return { value: strip(evidence.value), record: strip(evidence.record), row: strip(evidence.row) };
}

/** By the check that is taken out. */
export async function ablateChecks<Score>(
  runtime: Runtime,
  table: Table,
  score: (findings: Findings) => Score,
  trusted?: Table,
): Promise<Record<string, Score>> {
  const start = finish(createTableContext(table, { lexicon: await lexiconFor(runtime), trusted }));
  const { context, evidence } = finish(checkRows(finish(checkValues(start, WEIGHTS))));
  const names = [EVERY_CHECK, ...[...VALUE_CHECKS, ...ROW_CHECKS].map(({ name }) => name)];
  return Object.fromEntries(
    names.map((name) => {
      const rest = evidence.map((found) => without(found, name));
      return [name, score(finish(report(context, finish(scoreCells(context, rest, WEIGHTS)))))];
    }),
  );
}
