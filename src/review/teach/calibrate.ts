// Corrects the detector's own doubts. The decisions shift the log odds of each kind of finding, first across the table
// and then within the column and within each shape. Most such shifts should be nothing and a few should be large,
// since a check that misfires on a column misfires throughout, so each is averaged over a prior with heavy tails.
import { clamp, logit, sigmoid } from '../../detect/claim';
import { shapeOf } from '../../table/shape';
import { firstAtLeast } from '../suspects';
import type { Example } from './examples';
import { cached, type Teacher } from './teacher';

/** Below this the detector has no doubt to correct, and only a rule can flag the cell. */
const FAINTEST = 0.02;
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
  rows: Uint32Array;
  kindNames: string[];
  kinds: Uint32Array;
  forms: Uint32Array;
  findings: Uint32Array;
}

/** A doubted cell that has been decided. Its `traits` are the shifts that apply to it. */
interface Case {
  traits: string[];
  wrong: boolean;
  odds: number;
}

function numbering(): { known: Map<string | number, number>; indexOf(name: string | number): number } {
  const known = new Map<string | number, number>();
  return { known, indexOf: (name) => known.get(name) ?? known.set(name, known.size).size - 1 };
}

function kindAt(teacher: Teacher, row: number, column: number): string {
  return teacher.detected[column].explain(row)?.kind ?? 'faint';
}

function poolOf(teacher: Teacher, column: number): Pool {
  return cached(teacher, `pool ${column}`, () => {
    const { scores, explain } = teacher.detected[column];
    const { codes, values } = teacher.table.columns[column];
    const doubted: number[] = [];
    for (let row = 0; row < scores.length; row++) if (scores[row] >= FAINTEST) doubted.push(row);
    const rows = Uint32Array.from(doubted);
    const [kindIndex, formIndex, findingIndex, shapeIndex] = [
      numbering(),
      numbering(),
      numbering(),
      numbering(),
    ];
    const shapes = new Int32Array(values.length).fill(-1);
    const kinds = rows.map((row) => kindIndex.indexOf(kindAt(teacher, row, column)));
    const forms = rows.map((row, at) => {
      const code = codes[row];
      if (shapes[code] < 0) shapes[code] = shapeIndex.indexOf(shapeOf(values[code].slice(0, 24)));
      return formIndex.indexOf(shapes[code] * kindIndex.known.size + kinds[at]);
    });
    const findings = rows.map((row) => {
      const conditions = explain(row)?.conditions;
      return findingIndex.indexOf(
        conditions ? `${codes[row]} ${conditions.map(({ value }) => value)}` : codes[row],
      );
    });
    return { rows, kindNames: [...kindIndex.known.keys()].map(String), kinds, forms, findings };
  });
}

function oddsOf(score: number): number {
  return logit(Math.min(score, SUREST));
}

/** Each trait's shift in turn becomes its posterior mean, given the others. */
function fitShifts(cases: Case[]): Map<string, number> {
  const holders = new Map<string, Case[]>();
  for (const each of cases) {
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

/** What the rows marked up in Sharpen say of each kind of finding in the other columns. */
function tableShifts(teacher: Teacher, except: number): Map<string, number> {
  const { log, detected } = teacher;
  const cases: Case[] = [];
  for (const { how, rows, columns, picks, decisions } of log.steps.slice(0, log.applied)) {
    if (how !== 'answer') continue;
    columns.forEach((column, at) => {
      const score = detected[column].scores[rows[at]];
      const { verdict, text } = decisions[picks[at]];
      if (column === except || score < FAINTEST) return;
      const wrong = text !== undefined || verdict === 'wrong';
      const kind = kindAt(teacher, rows[at], column);
      cases.push({ traits: [`${column} ${kind}`, kind], wrong, odds: oddsOf(score) });
    });
  }
  return fitShifts(cases.slice(-400));
}

/** Shifts `scores` in place. `explained` is how far a rule already accounts for each example. */
export function calibrate(
  teacher: Teacher,
  column: number,
  scores: Float32Array,
  examples: Example[],
  explained: number[],
): void {
  const { rows, kindNames, kinds, forms, findings } = poolOf(teacher, column);
  const shared = tableShifts(teacher, column);
  const ofKind = kindNames.map((kind) => clamp(shared.get(kind) ?? 0, -2, 2));
  const cases: Case[] = [];
  const verdicts = new Map<number, boolean | undefined>();
  examples.forEach(({ row, wrong, score, step }, index) => {
    const at = firstAtLeast(rows, row);
    if (rows[at] !== row) return;
    // The same finding in another row is the same evidence again.
    const repeats = verdicts.has(findings[at]) && verdicts.get(findings[at]) === wrong;
    verdicts.set(findings[at], repeats || !verdicts.has(findings[at]) ? wrong : undefined);
    // A bulk accept is one judgement, made after the exceptions were taken out.
    const inBulk = wrong && examples[index - 1]?.step === step;
    if (repeats || inBulk || (explained[index] > 0.5 && score < 0.5)) return;
    cases.push({
      traits: [`form ${forms[at]}`, `kind ${kinds[at]}`],
      wrong,
      odds: oddsOf(score) + ofKind[kinds[at]],
    });
  });

  const shifts = fitShifts(cases);
  const ofForm: number[] = [];
  for (let at = 0; at < rows.length; at++) {
    const [kind, form, row] = [kinds[at], forms[at], rows[at]];
    const shift = (ofForm[form] ??=
      ofKind[kind] + (shifts.get(`kind ${kind}`) ?? 0) + (shifts.get(`form ${form}`) ?? 0));
    if (shift > 0) scores[row] = Math.max(scores[row], sigmoid(oddsOf(scores[row]) + shift));
    else if (shift < 0) scores[row] *= sigmoid(oddsOf(scores[row]) + shift) / Math.min(scores[row], SUREST);
    const verdict = verdicts.get(findings[at]);
    // A faint doubt has no conditions to go by, so the same value elsewhere is not the same finding.
    if (verdict !== undefined && kindNames[kind] !== 'faint')
      scores[row] += SAME_FINDING * (Number(verdict) - scores[row]);
  }
}
