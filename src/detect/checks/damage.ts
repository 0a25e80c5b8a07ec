// Plain faults that show in a value by itself: failed formulas, garbled text, and ids that a spreadsheet rewrote.
import { isErrorValue } from '../../table/meaning/missing';
import { defineCheck, type Observation } from '../check';
import { shareOf, type ColumnProfile } from '../context/column-profile';
import { hasLostCharacter, removeEscapes, repairEncoding } from '../measure/text-damage';
import { quote } from '../wording';

type Fault = Omit<Observation, 'at' | 'measured'>;

/** Most values hold no garbling, and this one quick test lets them pass. */
const WORTH_A_LOOK = /[^ -~]|&|''|\\'/;
const MONTH = '(Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)';
const REWRITES = [
  { pattern: /^\d([.,]\d+)?E\+\d\d$/i, reason: 'A spreadsheet has rounded this id to scientific notation.' },
  {
    pattern: new RegExp(`^(\\d\\d?-${MONTH}|${MONTH}-\\d\\d)$`),
    reason: 'A spreadsheet seems to have turned this code into a date.',
  },
];
/** Where more of a column is written so, that is its own style. */
const MOST_REWRITTEN = 0.3;

export const damage = defineCheck({
  name: 'damage',
  scope: 'value',
  measurements: {},
  *measure({ columns }, column) {
    const profile = columns[column];
    const rewrites = rewritesIn(profile);
    for (const [code, text] of profile.values.entries()) {
      const fault = profile.missing[code] ? failedFormula(text) : (garbling(text) ?? rewrites(text));
      if (fault) yield { at: code, measured: {}, ...fault };
    }
  },
});

function failedFormula(text: string): Fault | undefined {
  if (!isErrorValue(text)) return undefined;
  const reason = (): string => `${quote(text)} is what a spreadsheet shows when a formula fails.`;
  return { kind: 'error-value', reason, fix: { text: '', basis: 'inferred' } };
}

function garbling(text: string): Fault | undefined {
  if (!WORTH_A_LOOK.test(text)) return undefined;
  const kind = 'encoding';
  const repaired = repairEncoding(text);
  if (hasLostCharacter(repaired))
    return { kind, reason: () => 'This text holds a lost or garbled character.' };
  const fix = { text: removeEscapes(repaired), basis: 'same' } as const;
  if (repaired !== text) return { kind, reason: () => 'This text was read in the wrong encoding.', fix };
  if (fix.text === text) return undefined;
  return { kind, reason: () => 'This text holds an escape code from a web page or a database.', fix };
}

function rewritesIn(profile: ColumnProfile): (text: string) => Fault | undefined {
  const holdsCodes = profile.role === 'identifier' || profile.role === 'category';
  const rare = REWRITES.filter(
    ({ pattern }) => holdsCodes && shareOf(profile, (text) => pattern.test(text)) <= MOST_REWRITTEN,
  );
  return (text) => {
    const rewrite = rare.find(({ pattern }) => pattern.test(text));
    return rewrite && { kind: 'mangled-id', reason: () => rewrite.reason };
  };
}
