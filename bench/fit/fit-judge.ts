// Fits the judge, stage by stage: each stage's checks read what the fitted stages before them have found.
import type { Check, Observation } from '../../src/detect/check';
import { NETWORK_CHECKS, ROW_CHECKS, VALUE_CHECKS } from '../../src/detect/checks';
import type { NetworkContext } from '../../src/detect/checks/network';
import { rowsOfValue } from '../../src/detect/context/column-profile';
import { createRowContext, type RowContext } from '../../src/detect/context/row-context';
import { finish, type TableContext } from '../../src/detect/context/table-context';
import { checkValues, suspectCells, type Detection } from '../../src/detect/detector';
import { findCandidates } from '../../src/detect/judge/candidates';
import { CELL_INPUTS, createCellReader, logOddsOf } from '../../src/detect/judge/cell-inputs';
import { scoreCells } from '../../src/detect/judge/cells';
import {
  addEvidence,
  createInputReader,
  doubtsFrom,
  inputsOf,
  isPlain,
  judgeObservations,
  observe,
} from '../../src/detect/judge/observations';
import type { Weights } from '../../src/detect/judge/weights';
import { spreadSample, sumOf } from '../../src/math';
import { learn } from '../../src/pipeline/learn';
import type { Runtime } from '../../src/pipeline/runtime';
import { createRandom, sampleIndices } from '../../src/random';
import { cellText } from '../../src/table/table';
import { fitTrees, type Example, type Schedule } from './boost';
import type { TrainingTable } from './training-set';

/** A training table, as far as the detector has come with it. */
interface Trial<Context extends TableContext> extends Detection<Context> {
  table: TrainingTable;
}

export interface FitOptions {
  runtime: Runtime;
  /** How many tables the network is trained on. It takes seconds for each. */
  networkTables: number;
  tell(message: string): void;
}

const WRONG: Schedule = { trees: 90, rate: 0.15, ridge: 3, leastEvidence: 8 };
const FIX: Schedule = { trees: 25, rate: 0.3, ridge: 3, leastEvidence: 8 };
const CELL: Schedule = { trees: 80, rate: 0.18, ridge: 20, leastEvidence: 60 };
/** The corpus's own errors count as right, which lowers every score. These log odds make up for that. */
const UNLABELLED_ERRORS = 0.3;
/** A column gives at most this many examples of each label to each fit. */
const MOST_EXAMPLES = 12;

function truthAt({ clean, context }: TrainingTable, column: number, row: number): string {
  return cellText(clean, row - context.trustedRows, column);
}

function isWrong(
  table: TrainingTable,
  column: number,
  row: number,
  { orElse = column }: Observation,
): boolean {
  return [column, orElse].some((each) => truthAt(table, each, row) !== cellText(table.context, row, each));
}

/**
 * A sample of a column's items, each with its label and weight. A column counts for the square root of its items, since
 * they are far from independent.
 */
function sampleOf<Item>(
  table: TrainingTable,
  items: Item[],
  labelOf: (item: Item) => number,
): [Item, Omit<Example, 'inputs'>][] {
  const labelled = items.map((item) => ({ item, label: labelOf(item) }));
  return [true, false].flatMap((wrong) => {
    const part = labelled.filter(({ label }) => label > 0.5 === wrong);
    const drawn = spreadSample(part, MOST_EXAMPLES);
    const weight =
      (table.weight * (wrong ? table.errorWeight : 1) * part.length) / drawn.length / Math.sqrt(items.length);
    return drawn.map(({ item, label }): [Item, Omit<Example, 'inputs'>] => [
      item,
      { label, weight, evidence: 1 / drawn.length },
    ]);
  });
}

/** Cells with a plain fault are left out: the corpus has many, and they are not right. */
function fitCheck<Context extends TableContext>(
  check: Check<Context>,
  trials: Trial<Context>[],
  weights: Weights,
): string {
  const fixes: Example[] = [];
  const halves: Example[][] = [[], []];
  const observed = trials.map(({ context }) =>
    context.columns.map((_, column) => observe(check, context, column)),
  );
  for (const [trial, { table, context, evidence }] of trials.entries()) {
    for (const [column, profile] of context.columns.entries()) {
      const observations = observed[trial][column];
      if (observations.length === 0) continue;
      const read = createInputReader(check, context, column, observations.length);
      const rowsAt = (at: number): number[] =>
        check.scope === 'value' ? spreadSample(rowsOfValue(profile, at), 20) : [at];
      const hasPlainFault = (at: number): boolean =>
        evidence[column].value
          .get(check.scope === 'value' ? at : profile.codes[at])
          ?.some((each) => each.isPlain) ?? false;
      const labelOf = (observation: Observation): number => {
        const rows = rowsAt(observation.at);
        return sumOf(rows, (row) => isWrong(table, column, row, observation)) / rows.length;
      };
      for (const [observation, example] of sampleOf(
        table,
        observations.filter(({ at }) => !hasPlainFault(at)),
        labelOf,
      )) {
        const inputs = read(observation).slice();
        halves[table.half].push({ ...example, inputs });
        const { fix, at } = observation;
        if (!fix || example.label <= 0.5) continue;
        // To clear a stand-in is right whatever it stood for.
        const isRight = fix.text === '' || rowsAt(at).some((row) => truthAt(table, column, row) === fix.text);
        fixes.push({ ...example, inputs, label: Number(isRight) });
      }
    }
  }
  const wrong = halves.flat();
  weights.wrong[check.name] = fitTrees(inputsOf(check), wrong, WRONG);
  if (fixes.length > 0) weights.fix[check.name] = fitTrees(inputsOf(check), fixes, FIX);
  // Later fits must see this check err as it will on new tables, so each half of them is judged by a fit to the other.
  const fromOtherHalf = halves
    .toReversed()
    .map((examples) => ({ ...weights, wrong: { [check.name]: fitTrees(inputsOf(check), examples, WRONG) } }));
  trials.forEach(({ table, context, evidence }, trial) =>
    observed[trial].forEach((observations, column) =>
      addEvidence(
        evidence[column],
        check,
        judgeObservations(check, context, column, observations, fromOtherHalf[table.half]),
      ),
    ),
  );
  return `${check.name}: ${wrong.length} examples, ${sumOf(wrong, ({ label }) => label > 0.5)} wrong`;
}

function cellExamples({ table, context, evidence }: Trial<RowContext>): Example[] {
  const candidates = evidence.map((found, column) => findCandidates(context, column, found));
  const readerFor = createCellReader(context, candidates);
  return candidates.flatMap((found, column) => {
    const read = readerFor(column);
    const judged = found.filter((candidate) => !candidate.judged.some((each) => each.isPlain));
    return sampleOf(table, judged, ({ row, judged: [first] }) =>
      Number(isWrong(table, column, row, first.observation)),
    ).map(([candidate, example]) => ({
      ...example,
      inputs: read(candidate).slice(),
      offset: logOddsOf(candidate.judged[0]),
    }));
  });
}

export async function fitJudge(
  set: TrainingTable[],
  { runtime, networkTables, tell }: FitOptions,
): Promise<Weights> {
  const weights: Weights = { wrong: {}, fix: {} };
  const fitStage = <Context extends TableContext>(
    checks: Check<Context>[],
    trials: Trial<Context>[],
  ): void => {
    for (const check of checks) if (!isPlain(check)) tell(fitCheck(check, trials, weights));
  };
  const fitCells = (trials: Trial<RowContext>[]): void => {
    const examples = trials.flatMap(cellExamples);
    weights.cell = { ...fitTrees(CELL_INPUTS, examples, CELL), bias: UNLABELLED_ERRORS };
    tell(`cells: ${examples.length} examples`);
  };

  // With no weights yet, this finds the plain faults.
  const early = set.map((table) => ({ table, ...finish(checkValues(table.context, weights)) }));
  fitStage(VALUE_CHECKS, early);
  const trials = early.map((trial) => ({
    ...trial,
    context: finish(createRowContext(trial.context, doubtsFrom(trial.context, trial.evidence))),
  }));
  fitStage(ROW_CHECKS, trials);
  fitCells(trials);
  if (networkTables === 0) return weights;

  const learnable = trials.filter(
    ({ context }) =>
      context.columns.length > 2 && context.firstRows.length >= 100 && context.trustedRows === 0,
  );
  const heard: Trial<NetworkContext>[] = [];
  for (const at of sampleIndices(createRandom(0), learnable.length, networkTables)) {
    const { table, context, evidence } = learnable[at];
    const source = {
      table: table.dirty,
      hidden: suspectCells(context, finish(scoreCells(context, evidence, weights))),
    };
    const { scores } = await learn(runtime, { source, score: [source] });
    heard.push({
      ...learnable[at],
      context: { ...context, network: { scores: scores[0], hidden: source.hidden } },
    });
    if (heard.length % 20 === 0) tell(`network: ${heard.length} tables`);
  }
  fitStage(NETWORK_CHECKS, heard);
  fitCells(trials);
  return weights;
}
