// Corrects the detector's own doubts. The decisions shift the log odds of a whole column, of each kind of finding in
// it, and of each shape within the kind. Most such shifts should be nothing and a few should be large,
// since a check that misfires on a column misfires throughout, so each is averaged over a prior with heavy tails.
import { logit, sigmoid } from '../../math';
import { FLAG_SCORE, LOWEST_SCORE } from '../../detect/findings';
import { shapeOf } from '../../table/shape';
import { columnFromTexts } from '../../table/table';
import type { Example } from './examples';
import { reviseByRules, type Rule } from './rules';
import { cached, type Revision, type Teacher } from './teacher';

/** Below this the detector has no doubt to correct, and only a rule can flag the cell. */
const FAINTEST = 0.005;
/** The detector is taken to be no surer than this, so that a few answers can overrule it. */
const SUREST = 0.97;
const SHIFTS: [shift: number, weight: number][] = [
  [-6, 0.02],
  [-3, 0.03],
  [-1, 0.17],
  [0, 0.53],
  [1, 0.19],
  [3, 0.06],
];
const SWEEPS = 3;
/** The share of answers that go either way whatever the odds, so that no single one carries a whole class. */
const NOISE = 0.08;
/** How far a decision carries to cells with the very same finding: the same value, under the same conditions. */
const SAME_FINDING = 0.85;

/** The doubted cells of a column. Each has a kind, a form (its kind and shape) and a finding, all as indices. */
interface Pool {
  /** For each row, its index in the other arrays, or -1. */
  places: Int32Array;
  kinds: Uint32Array;
  forms: Uint32Array;
  findings: Uint32Array;
}

/** A doubted cell that has been decided. Its `traits` are the shifts that apply to it. */
interface Trial {
  traits: string[];
  wrong: boolean;
  odds: number;
}

function poolOf(teacher: Teacher, column: number): Pool {
  return cached(teacher, `pool ${column}`, () => {
    const { scores, explain } = teacher.detected[column];
    const { codes, values } = teacher.table.columns[column];
    const rows: number[] = [];
    const places = new Int32Array(scores.length).fill(-1);
    for (let row = 0; row < scores.length; row++)
      if (scores[row] >= FAINTEST) places[row] = rows.push(row) - 1;
    const coded = (nameOf: (row: number) => string): Uint32Array =>
      columnFromTexts('', rows.length, (at) => nameOf(rows[at])).codes;
    const kindOf = (row: number): string => explain(row)?.kind ?? '';
    const shapes: string[] = [];
    return {
      places,
      kinds: coded(kindOf),
      forms: coded((row) => kindOf(row) + (shapes[codes[row]] ??= shapeOf(values[codes[row]].slice(0, 24)))),
      findings: coded((row) => `${codes[row]} ${explain(row)?.conditions?.map(({ value }) => value) ?? ''}`),
    };
  });
}

function oddsOf(score: number): number {
  return logit(Math.min(score, SUREST));
}

/** Each trait's shift in turn becomes its posterior mean, given the others. */
function fitShifts(trials: Trial[]): Map<string, number> {
  const holders = new Map<string, Trial[]>();
  for (const each of trials) {
    for (const trait of each.traits) (holders.get(trait) ?? holders.set(trait, []).get(trait)!).push(each);
  }
  const shifts = new Map<string, number>();
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [trait, held] of holders) {
      const before = shifts.get(trait) ?? 0;
      let total = 0;
      let sum = 0;
      for (const [shift, weight] of SHIFTS) {
        let belief = weight;
        // Doubling each factor keeps a long product from vanishing.
        for (const { wrong, odds } of held)
          belief *= 2 * (NOISE + (1 - 2 * NOISE) * sigmoid((wrong ? 1 : -1) * (odds - before + shift)));
        total += belief;
        sum += belief * shift;
      }
      shifts.set(trait, sum / total);
      for (const each of held) each.odds += sum / total - before;
    }
  }
  return shifts;
}

export function calibrate(teacher: Teacher, column: number, examples: Example[], rules: Rule[]): Revision {
  const { places, kinds, forms, findings } = poolOf(teacher, column);
  const trials: Trial[] = [];
  const verdicts = new Map<number, boolean | undefined>();
  examples.forEach(({ row, wrong, answered, score, step }, index) => {
    const at = places[row];
    // An edit of an unflagged cell is just an edit, unless it was made in Sharpen.
    if (at < 0 || (wrong && !answered && score < FLAG_SCORE)) return;
    // The same finding in another row is the same evidence again.
    const repeats = verdicts.has(findings[at]) && verdicts.get(findings[at]) === wrong;
    verdicts.set(findings[at], repeats || !verdicts.has(findings[at]) ? wrong : undefined);
    // A bulk accept is one judgement, made after the exceptions were taken out.
    const inBulk = wrong && examples[index - 1]?.step === step;
    const isExplained = score < FLAG_SCORE && reviseByRules(rules)(row, 0) > 0.5;
    if (!repeats && !inBulk && !isExplained)
      trials.push({
        traits: [`form ${forms[at]}`, `kind ${kinds[at]}`, 'column'],
        wrong,
        odds: oddsOf(score),
      });
  });

  const shifts = fitShifts(trials);
  const ofForm: number[] = [];
  return (row, score) => {
    const at = places[row];
    if (at < 0) return score;
    const shift = (ofForm[forms[at]] ??=
      (shifts.get('column') ?? 0) +
      (shifts.get(`kind ${kinds[at]}`) ?? 0) +
      (shifts.get(`form ${forms[at]}`) ?? 0));
    const shifted =
      shift === 0 ? score : Math.min(1, (sigmoid(oddsOf(score) + shift) * score) / Math.min(score, SUREST));
    // A faint doubt has no conditions to go by, so the same value elsewhere is not the same finding.
    const verdict = score < LOWEST_SCORE ? undefined : verdicts.get(findings[at]);
    return verdict === undefined ? shifted : shifted + SAME_FINDING * (Number(verdict) - shifted);
  };
}
