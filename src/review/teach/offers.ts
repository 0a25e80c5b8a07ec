// What the user's typed corrections offer for other cells. An offer flags nothing, and waits to be opened.
import { quote } from '../../detect/wording';
import { isMissing } from '../../table/meaning/missing';
import { looksLikeFormula } from '../../table/safe-csv';
import { applyFitted } from '../../rewrite/fit';
import type { Inferred } from '../../rewrite/infer';
import { describeRewrite } from '../describe-rewrite';
import { valueMask, type Offer } from '../suspects';
import { settledTexts, type Example } from './examples';
import { maskOf, type Teacher } from './teacher';

/** The newest corrections are offered again, and no more, since each offer costs a pass over the column. */
const MOST_REPEATS = 10;

/** What a value has always been changed to. */
export interface Repeat {
  to: string;
  times: number;
}

/** By code. A blank, or a value that was wrong only for its row, has another fix in another row. */
export function findRepeats({ detected }: Teacher, column: number, examples: Example[]): Map<number, Repeat> {
  const repeats = new Map<number, Repeat>();
  for (const { row, code, text, to, typed } of examples) {
    if (!typed || to === undefined || looksLikeFormula(to) || repeats.has(code)) continue;
    const changes = examples.filter((other) => other.code === code && other.to !== undefined);
    const ofTheRow =
      (isMissing(text) && !isMissing(to)) || detected[column].explain(row)?.kind === 'dependency';
    if (changes.every((other) => other.to === to) && (changes.length > 1 || !ofTheRow))
      repeats.set(code, { to, times: changes.length });
  }
  return repeats;
}

export function repeatOffers({ table }: Teacher, column: number, repeats: Map<number, Repeat>): Offer[] {
  const { values, counts } = table.columns[column];
  const recurring = [...repeats].filter(([code, { times }]) => counts[code] > times);
  return recurring.slice(0, MOST_REPEATS).map(([code, { to, times }]) => ({
    id: `repeat:${column}:${code}`,
    type: 'rewrite',
    kind: 'learned',
    score: times / (times + 1),
    reason: `You changed ${quote(values[code])} to ${quote(to)}. These cells hold the same value.`,
    covers: new Uint8Array(values.length).fill(1, code, code + 1),
    change: (text) => (text === values[code] ? to : undefined),
  }));
}

/** All of a column's rewrites as one offer, less those that as many decisions speak against as for. */
export function rewriteOffer(
  teacher: Teacher,
  column: number,
  examples: Example[],
  rewrites: Inferred[],
  repeats: Map<number, Repeat>,
): Offer | undefined {
  const firm = rewrites.filter(({ rewrite, made, missed }) => {
    const refused = examples.filter(({ wrong, text }) => !wrong && applyFitted(rewrite, text) !== undefined);
    return missed + refused.length < made.length;
  });
  if (firm.length === 0) return undefined;
  const settled = settledTexts(teacher.log, column);
  const change = (text: string): string | undefined =>
    settled.has(text)
      ? undefined
      : firm.map(({ rewrite }) => applyFitted(rewrite, text)).find((to) => to !== undefined);
  const masks = firm.map(({ id, rewrite }) =>
    maskOf(teacher, column, id, (text) => applyFitted(rewrite, text) !== undefined),
  );
  const covers = valueMask(
    teacher.table.columns[column],
    (text, code) => masks.some((mask) => mask[code]) && !repeats.has(code) && !settled.has(text),
  );
  const { made } = firm[0];
  const what = [...new Set(firm.map(({ rewrite }) => describeRewrite(rewrite)))].join('; ');
  const reason = `You changed ${quote(made[0][0])} to ${quote(made[0][1])}. The same change fits these cells: ${what}.`;
  const score = made.length / (made.length + 1);
  return { id: `rewrite:${column}`, type: 'rewrite', kind: 'learned', score, reason, covers, change };
}
