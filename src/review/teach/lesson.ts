// What a column's decisions teach. A lesson depends on the log alone, so undo takes it back. Scores are revised here
// and nowhere else, and they rise only once Sharpen has met two errors in the column.
import { LOWEST_SCORE } from '../../detect/findings';
import { inferRewrites } from '../../rewrite/infer';
import { withoutFormulaFixes, type Suspects } from '../suspects';
import { calibrate } from './calibrate';
import { gatherClues } from './clues';
import { findConsensus, reviseByConsensus } from './consensus';
import { allowedCodes, correctionsOf, examplesOf } from './examples';
import { createExplainer } from './explain';
import { findRepeats, repeatOffers, rewriteOffer } from './offers';
import { FEWEST_ERRORS, findRules, reviseByRules } from './rules';
import { cached, type Teacher } from './teacher';

/** Writes over the scores of the column's last lesson. */
export function teachColumn(teacher: Teacher, column: number): Suspects {
  return withoutFormulaFixes(teacher.table.columns[column], lessonOf(teacher, column));
}

function lessonOf(teacher: Teacher, column: number): Suspects {
  const { table, log } = teacher;
  const detected = teacher.detected[column];
  const examples = examplesOf(log, table.columns[column], column, detected.scores);
  if (examples.length === 0 || detected.evidence?.role === 'ignored') return detected;

  const answers = examples.filter(({ answered }) => answered);
  const mayRaise = answers.filter(({ wrong }) => wrong).length >= FEWEST_ERRORS;
  const rewrites = inferRewrites(correctionsOf(examples));
  const evidence = examples.filter(({ answered, wrong }) => answered || !wrong);
  const rules = mayRaise
    ? findRules(teacher, column, gatherClues(teacher, column, evidence, rewrites), evidence)
    : [];
  const consensus = findConsensus(teacher, column, answers);
  const byCalibration = calibrate(teacher, column, examples, rules);
  const byRules = reviseByRules(rules);
  const byConsensus = reviseByConsensus(teacher, column, consensus);

  const { codes } = table.columns[column];
  const allowed = allowedCodes(log, table.columns[column], column);
  // A new array for each lesson would bring on a full garbage collection every other answer, on a million rows.
  const scores = cached(teacher, `scores ${column}`, () => new Float32Array(table.rowCount));
  for (let row = 0; row < scores.length; row++) {
    const own = detected.scores[row];
    const taught =
      allowed.size > 0 && allowed.has(codes[row])
        ? 0
        : byConsensus(row, byRules(row, byCalibration(row, own)));
    scores[row] = mayRaise ? taught : Math.min(own, taught);
  }

  const repeats = findRepeats(teacher, column, examples);
  const offers = [
    ...repeatOffers(teacher, column, repeats),
    rewriteOffer(teacher, column, examples, rewrites, repeats) ?? [],
    ...detected.offers,
  ]
    .flat()
    .map((offer) =>
      allowed.size > 0
        ? { ...offer, covers: offer.covers.map((covered, code) => (allowed.has(code) ? 0 : covered)) }
        : offer,
    );
  const explain = createExplainer(teacher, column, { repeats, offers, rules, consensus });
  return {
    scores,
    offers,
    explain: (row) => (scores[row] < LOWEST_SCORE ? detected.explain(row) : explain(row)),
  };
}
