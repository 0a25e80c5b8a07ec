// What a column's decisions teach. A lesson depends on the log alone, so undo takes it back.
import { conditionsOf } from '../../detect/conditions';
import { counted } from '../../counting';
import { FLAG_SCORE, LOWEST_SCORE } from '../../detect/findings';
import { describeConditions, quote } from '../../detect/wording';
import { looksLikeFormula } from '../../table/safe-csv';
import { inferRewrites, type Inferred } from '../rewrite/infer';
import type { Explanation, Suspects } from '../suspects';
import { calibrate } from './calibrate';
import { columnClues, rewriteClues, rowClues, textClues, type Clue } from './clues';
import { applyConsensus, findConsensus, truthFor, type Consensus, type Truth } from './consensus';
import { allowedCodes, correctionsOf, examplesOf, type Example } from './examples';
import { createFixer, rewriteOffers } from './fixes';
import { maskOf, cached, type Teacher } from './teacher';
import { applyRules, findRules, type Rivals } from './rules';

/** Clues are drawn from this many of the wrong examples, and tested on all of them. */
const MOST_SEEDS = 12;

/** Writes over the scores of the column's last lesson. */
export function teachColumn(teacher: Teacher, column: number): Suspects {
  const { table, log } = teacher;
  const detected = teacher.detected[column];
  const examples = examplesOf(log, table.columns[column], column, detected.scores);
  if (examples.length === 0 || detected.evidence?.role === 'ignored') return detected;

  const rewrites = inferRewrites(correctionsOf(examples));
  const { sets, explained } = findRules(
    teacher,
    column,
    gatherClues(teacher, column, examples, rewrites),
    examples,
  );
  const consensus = findConsensus(teacher, column, examples);
  // A new array for each lesson would bring on a full garbage collection every other answer, on a million rows.
  const scores = cached(teacher, `scores ${column}`, () => new Float32Array(table.rowCount));
  scores.set(detected.scores);
  calibrate(teacher, column, scores, examples, explained);
  applyRules(teacher, sets, scores);
  if (consensus) applyConsensus(teacher, column, consensus, scores);

  const { codes } = table.columns[column];
  const allowed = allowedCodes(log, table.columns[column], column);
  if (allowed.size > 0) codes.forEach((code, row) => allowed.has(code) && (scores[row] = 0));
  const offers = [...detected.offers, ...rewriteOffers(teacher, column, examples, rewrites)].map((offer) =>
    allowed.size > 0
      ? { ...offer, covers: offer.covers.map((covered, code) => (allowed.has(code) ? 0 : covered)) }
      : offer,
  );
  const explain = createExplainer(teacher, column, { examples, rewrites, sets, consensus });
  return {
    scores,
    offers,
    explain: (row) => (scores[row] < LOWEST_SCORE ? detected.explain(row) : explain(row)),
  };
}

function gatherClues(teacher: Teacher, column: number, examples: Example[], rewrites: Inferred[]): Clue[] {
  const missed = (example: Example): number => Number(example.score < FLAG_SCORE);
  const wrong = examples.filter((example) => example.wrong).sort((a, b) => missed(b) - missed(a));
  const seeds = wrong.slice(0, MOST_SEEDS);
  const clues = [
    ...seeds.flatMap((seed) => textClues(teacher, column, seed)),
    ...seeds.filter(missed).flatMap((seed) => rowClues(teacher, column, seed)),
    ...rewrites.flatMap((rewrite) => rewriteClues(teacher, column, rewrite, examples)),
    ...columnClues(teacher, column, examples),
  ];
  // Of a clue that several examples suggest, the likeliest form comes last and stands.
  clues.sort((a, b) => a.odds - b.odds);
  return [...new Map(clues.map((clue) => [`${clue.column} ${clue.id}`, clue])).values()];
}

interface Lesson {
  examples: Example[];
  rewrites: Inferred[];
  sets: Rivals[];
  consensus?: Consensus;
}

/** The detector's own words stand wherever it had flagged the cell and the answers do not contradict it. */
function createExplainer(teacher: Teacher, column: number, lesson: Lesson): (row: number) => Explanation {
  const { table } = teacher;
  const detected = teacher.detected[column];
  const { codes, values } = table.columns[column];
  const fix = createFixer(teacher, column, lesson.examples, lesson.rewrites);
  const rules = lesson.sets
    .flat()
    .sort((a, b) => b.strength - a.strength)
    .map(({ clue, support }) => ({
      mask: maskOf(teacher, clue.column, clue.id, clue.test),
      codes: table.columns[clue.column].codes,
      reason: `Like ${support === 1 ? 'the cell' : counted(support, 'cell')} that you corrected, ${clue.words}.`,
    }));
  // Cells that are explained alike share one object, which is what makes grouping them quick.
  const lastOfValue = new Map<number, Explanation & { expected?: number }>();
  const refixed = new Map<Explanation, Explanation>();
  const withFixes = (row: number, found: Explanation): Explanation => {
    let known = refixed.get(found);
    if (known) return known;
    const suggestions = fix(row, found);
    known = suggestions[0] === found.suggestions[0] ? found : { ...found, suggestions, fixScore: undefined };
    refixed.set(found, known);
    return known;
  };

  return (row) => {
    const found = detected.explain(row);
    const truth = truthFor(lesson.consensus, row);
    if (truth && truth.text !== values[codes[row]] && truth.text !== found?.suggestions[0]) {
      return explainByKey(teacher, lesson.consensus!.key, row, truth);
    }
    if (found && truth) return found;
    const rule =
      detected.scores[row] < FLAG_SCORE ? rules.find((each) => each.mask[each.codes[row]]) : undefined;
    if (found && !rule) return withFixes(row, found);
    const reason =
      rule?.reason ?? 'The check had a faint doubt about it, as it had about cells that you corrected.';
    const expected = detected.evidence?.expected[row];
    const last = lastOfValue.get(codes[row]);
    if (!found && last?.reason === reason && last.expected === expected) return last;
    const made = { kind: 'learned' as const, reason, suggestions: fix(row, found), expected };
    if (!found) lastOfValue.set(codes[row], made);
    return made;
  };
}

function explainByKey(teacher: Teacher, key: number[], row: number, { text, from }: Truth): Explanation {
  const conditions = conditionsOf(teacher.table, key, row);
  const where = describeConditions(teacher.table, conditions);
  const reason =
    from === undefined
      ? `Of the rows with ${where}, those whose source has agreed with your answers say ${quote(text)}.`
      : `You settled on ${quote(text)} for another row with ${where}.`;
  return { kind: 'dependency', reason, conditions, suggestions: looksLikeFormula(text) ? [] : [text] };
}
