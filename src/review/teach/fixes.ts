// What the user's corrections say about how to fix other cells.
import type { Kind } from '../../detect/findings';
import { quote } from '../../detect/wording';
import { isMissing } from '../../table/meaning/missing';
import { looksLikeFormula } from '../../table/safe-csv';
import type { Inferred } from '../rewrite/infer';
import { applyRewrite, describeRewrite } from '../rewrite/rewrite';
import type { Explanation, Offer, Suspects } from '../suspects';
import type { Example } from './examples';
import { maskOf, type Teacher } from './teacher';

/** Gives a cell's suggestions, best first, from its text, its row and the detector's finding. */
export type Fixer = (row: number, found: Explanation | undefined) => string[];

export function createFixer(
  teacher: Teacher,
  column: number,
  examples: Example[],
  rewrites: Inferred[],
): Fixer {
  const { codes, values } = teacher.table.columns[column];
  const { explain, offers, evidence } = teacher.detected[column];
  // What the detector already gets right teaches no new way to fix.
  const overruled = examples.filter(({ row, to }) => to !== undefined && explain(row)?.suggestions[0] !== to);
  const firm = rewrites.filter(({ made, missed }) => made.length > missed);
  const leading = firm.filter(({ made }) =>
    made.some(([from]) => overruled.some(({ text }) => text === from)),
  );
  const proven = firm.filter((each) => each.made.length > 1 && (leading.includes(each) || each.missed === 0));
  const discredited = discreditedKinds(examples, explain);
  // A value that was wrong for its row has another fix in another row.
  const ofTheValue = overruled.filter(({ row }) => explain(row)?.kind !== 'dependency');
  const repeated = repeatedFixes(examples, ofTheValue);
  const ofValue = new Map<number, { before: string[]; after: string[] }>();

  const fixesOf = (code: number): { before: string[]; after: string[] } => {
    const text = values[code];
    const apply = ({ rewrite }: Inferred): string | undefined => applyRewrite(rewrite, text);
    const again = repeated.get(code);
    const before = [again?.sure ? again.to : undefined, ...proven.map(apply)];
    const after = [...offers.map(({ change }) => change(text)), ...leading.map(apply), again?.to];
    return {
      before: before.filter((fix) => fix !== undefined),
      after: after.filter((fix) => fix !== undefined),
    };
  };
  return (row, found) => {
    const code = codes[row];
    if (!ofValue.has(code)) ofValue.set(code, fixesOf(code));
    const { before, after } = ofValue.get(code)!;
    const own = found && (found.conditions || !discredited.has(found.kind)) ? found.suggestions : [];
    if (found && before.length + after.length === 0) return own;
    const expected = values[evidence?.expected[row] ?? -1];
    const all = [...before, ...own, ...after, ...(expected === undefined || found ? [] : [expected])];
    return [...new Set(all)].filter((fix) => fix !== values[code] && !looksLikeFormula(fix)).slice(0, 3);
  };
}

/** The kinds of finding whose suggestions the user has replaced twice or more, and never taken. Those are guesses. */
function discreditedKinds(examples: Example[], explain: Suspects['explain']): Set<Kind> {
  const replaced: Kind[] = [];
  const taken = new Set<Kind>();
  for (const { row, to } of examples) {
    const found = explain(row);
    if (to === undefined || !found?.suggestions.length || found.kind === 'dependency') continue;
    if (found.suggestions.includes(to)) taken.add(found.kind);
    else replaced.push(found.kind);
  }
  return new Set(replaced.filter((kind, at) => replaced.indexOf(kind) < at && !taken.has(kind)));
}

/** By code, the text that a value has always been changed to. One row's fix for a blank says nothing of another's. */
function repeatedFixes(
  examples: Example[],
  overruled: Example[],
): Map<number, { to: string; sure: boolean }> {
  const repeated = new Map<number, { to: string; sure: boolean }>();
  for (const { code, text, to } of overruled) {
    const same = examples.filter((other) => other.code === code && other.to !== undefined);
    const agreeing = same.filter((other) => other.to === to).length;
    const general = agreeing > 1 || !isMissing(text) || isMissing(to!);
    if (general && agreeing > 0.7 * same.length)
      repeated.set(code, { to: to!, sure: agreeing > 1 || isMissing(to!) });
  }
  return repeated;
}

/** The rewrites that come from something typed, and that no decision speaks against. */
export function rewriteOffers(
  teacher: Teacher,
  column: number,
  examples: Example[],
  rewrites: Inferred[],
): Offer[] {
  const offers: Offer[] = [];
  for (const { id, rewrite, made, missed } of rewrites) {
    const change = (text: string): string | undefined => applyRewrite(rewrite, text);
    const typed = examples.findLast(({ verdict, text, to }) => verdict === 'typed' && change(text) === to);
    const refused = examples.filter(({ wrong, text }) => !wrong && change(text) !== undefined).length;
    if (!typed || missed + refused >= made.length) continue;
    offers.push({
      id: `rewrite:${column}:${id}`,
      type: 'rewrite',
      kind: 'learned',
      score: (made.length + 1) / (made.length + missed + refused + 2),
      reason: `You changed ${quote(typed.text)} to ${quote(typed.to!)}. The same change fits these cells: ${describeRewrite(rewrite)}.`,
      covers: maskOf(teacher, column, id, (text) => change(text) !== undefined),
      change,
    });
  }
  return offers;
}
