// What the user is told of a cell once its column has been taught. The detector's words and its suggestion stand,
// unless the user's own decisions are plainly better.
import { counted } from '../../format-count';
import { conditionsOf } from '../../detect/conditions';
import { FLAG_SCORE } from '../../detect/findings';
import { describeConditions, quote } from '../../detect/wording';
import { looksLikeFormula } from '../../table/safe-csv';
import { isSafe, type Explanation, type Offer } from '../suspects';
import { truthFor, type Consensus, type Truth } from './consensus';
import type { Repeat } from './offers';
import type { Rule } from './rules';
import { counterOf, type Teacher } from './teacher';

const MOST_SUGGESTIONS = 3;

export interface Lesson {
  repeats: Map<number, Repeat>;
  offers: Offer[];
  rules: Rule[];
  consensus?: Consensus;
}

export function createExplainer(
  teacher: Teacher,
  column: number,
  lesson: Lesson,
): (row: number) => Explanation {
  const detected = teacher.detected[column];
  const { codes, values } = teacher.table.columns[column];
  const withFixes = (told: Explanation, code: number, last?: string): Explanation => {
    const text = values[code];
    const repeat = lesson.repeats.get(code);
    const learned = [repeat?.to, ...lesson.offers.map(({ change }) => change(text)), last].filter(
      (fix): fix is string => fix !== undefined && fix !== text && !looksLikeFormula(fix),
    );
    if (learned.length === 0) return told;
    const [own] = told.suggestions;
    // One correction may be about its row alone, so it overrules only a suggestion that the column does not bear out.
    const overrules =
      repeat &&
      repeat.to !== own &&
      !isSafe(told) &&
      !told.conditions &&
      (repeat.times > 1 || own === undefined || counterOf(teacher, column)(own) === 0);
    const suggestions = [
      ...new Set([...(overrules ? [repeat.to] : []), ...told.suggestions, ...learned]),
    ].slice(0, MOST_SUGGESTIONS);
    if (!overrules) return { ...told, suggestions };
    return {
      kind: told.kind,
      reason: `You changed ${quote(text)} to ${quote(repeat.to)} in another row.`,
      suggestions,
    };
  };
  // Cells that are explained alike share one object, which is what makes grouping them quick.
  const known = new Map<Explanation | string, Explanation>();
  const once = (key: Explanation | string, make: () => Explanation): Explanation =>
    known.get(key) ?? known.set(key, make()).get(key)!;

  return (row) => {
    const code = codes[row];
    const found = detected.explain(row);
    const truth = truthFor(lesson.consensus, row);
    if (truth && truth.text !== values[code] && truth.text !== found?.suggestions[0])
      return explainByKey(teacher, lesson.consensus!.key, row, truth);
    if (found && truth) return found;
    const at = detected.scores[row] < FLAG_SCORE ? lesson.rules.findIndex(({ covers }) => covers(row)) : -1;
    if (found && at < 0) return once(found, () => withFixes(found, code));
    const expected = found?.suggestions[0] ?? values[detected.evidence?.expected[row] ?? -1];
    return once(`${at} ${code} ${expected}`, () =>
      withFixes({ kind: 'learned', reason: describeRule(lesson.rules[at]), suggestions: [] }, code, expected),
    );
  };
}

function describeRule(rule: Rule | undefined): string {
  if (!rule) return 'The check had a faint doubt about it, as it had about cells that you corrected.';
  return `Like ${counted(rule.support, 'cell')} that you corrected, ${rule.clue.words}.`;
}

function explainByKey(teacher: Teacher, key: number[], row: number, { text }: Truth): Explanation {
  const conditions = conditionsOf(teacher.table, key, row);
  const reason = `You settled on ${quote(text)} for another row with ${describeConditions(teacher.table, conditions)}.`;
  return { kind: 'dependency', reason, conditions, suggestions: looksLikeFormula(text) ? [] : [text] };
}
