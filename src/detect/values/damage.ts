// Faults that show in a value by itself: failed formulas, garbled text, stray space, ids that a spreadsheet rewrote.
import { count } from '../../counting';
import { isErrorValue } from '../../table/meaning/missing';
import { addClaim, clamp, type Claim, type Claims } from '../claim';
import { shareOf, type Profile } from '../profile';
import { quote } from '../wording';
import { traitClasses } from './traits';

// Windows-1252's characters for the bytes 0x80 to 0x9F.
const HIGH_BYTES = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const FOLLOWER = `[\\x80-\\xbf${HIGH_BYTES}]`;
/** UTF-8 that was read as Windows-1252. */
const MISREAD = new RegExp(`[Â-ÅÐÑ]${FOLLOWER}|[âï]${FOLLOWER}{2}|ðŸ${FOLLOWER}{2}`, 'g');
/** A lost character, a control character, or a mark that no Latin letter takes. */
const LOST = /\uFFFD|[^\P{Cc}\t\n\r]|\p{Co}|(?<=[A-Za-z])[\u0316-\u0322\u0329-\u036f]/u;
const FOREIGN =
  '[^\\p{Script=Latin}\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Hangul}\\0-\\u036f\\u0391-\\u03c9\\u1e00-\\uffff]';
const MIXED_SCRIPTS = new RegExp(`[A-Za-z]${FOREIGN}|${FOREIGN}[A-Za-z]`, 'u');
const INVISIBLE = /[\u200b\u2060\ufeff\u00ad]/g;
const ESCAPES: Record<string, string> = {
  amp: '&',
  nbsp: ' ',
  quot: '"',
  lt: '<',
  gt: '>',
  apos: "'",
  '#39': "'",
  '#039': "'",
};
const ESCAPE = /&(amp|nbsp|quot|lt|gt|apos|#0?39);|(?<=\p{L})(?:''|\\')(?=\p{L})/gu;
/** Most values hold none of the above, and this one quick test lets them pass. */
const WORTH_A_LOOK = /[^ -~]|^ | $| {2}|&|''|\\'|\*$/;
/** A footnote's mark, or a leftover of one. */
const STARRED = /(?<=[\p{L}\p{N}%)])[ -]?\*+$/u;

function reread(run: string): string {
  const bytes = Uint8Array.from(run, (character) =>
    HIGH_BYTES.includes(character) ? 0x80 + HIGH_BYTES.indexOf(character) : character.charCodeAt(0),
  );
  return new TextDecoder().decode(bytes);
}

function garbling(text: string): Claim | undefined {
  const kind = 'encoding';
  const suggestion = text.replace(MISREAD, reread);
  if (suggestion !== text)
    return { odds: 4, kind, reason: 'This text was read in the wrong encoding.', suggestion };
  if (LOST.test(text)) return { odds: 3, kind, reason: 'This text holds a lost or garbled character.' };
  if (MIXED_SCRIPTS.test(text)) return { odds: 2, kind, reason: 'One word here mixes two alphabets.' };
  return undefined;
}

export function tidySpace(text: string): string {
  return text
    .replace(INVISIBLE, '')
    .replace(/[ \t\u00a0]+/g, ' ')
    .trim();
}

function unescape(text: string): string {
  return text.replace(ESCAPE, (_, name?: string) => (name ? ESCAPES[name] : "'"));
}

export function checkDamage(profile: Profile): Claims {
  const claims: Claims = new Map();
  const { values, missing } = profile;
  const padded = shareOf(profile, (text) => text !== text.trim());
  const starred = shareOf(profile, (text) => text.endsWith('*'));
  const gappy = shareOf(profile, (text) => text.trim().includes('  '));
  values.forEach((text, code) => {
    if (missing[code]) {
      const reason = `${quote(text)} is what a spreadsheet shows when a formula fails.`;
      if (isErrorValue(text)) claims.set(code, { odds: 5, kind: 'error-value', reason, suggestion: '' });
      return;
    }
    if (!WORTH_A_LOOK.test(text)) return;
    const garbled = garbling(text);
    if (garbled) addClaim(claims, code, garbled);
    const unescaped = unescape(text);
    if (unescaped !== text) {
      const reason = 'This text holds an escape code from a web page or a database.';
      addClaim(claims, code, { odds: 2, kind: 'encoding', reason, suggestion: unescaped });
    }
    if (starred < 0.03 && STARRED.test(text)) {
      const reason = 'Few values in this column end in a star.';
      addClaim(claims, code, { odds: 2, kind: 'format', reason, suggestion: text.replace(STARRED, '') });
    }
    const suggestion = tidySpace(text);
    if (suggestion === text) return;
    const atEnds = text !== text.trim();
    // Space that much of the column has is a habit, and a double space in prose is hardly a fault.
    const habit = clamp(25 * ((atEnds ? padded : gappy) - 2 / profile.filled), 0, 7);
    const odds = (atEnds ? 2 : profile.role === 'text' ? -1.5 : 0) - habit;
    const reason = atEnds
      ? 'This value starts or ends with a space.'
      : 'This value holds extra or invisible space.';
    addClaim(claims, code, { odds, kind: 'spacing', reason, suggestion });
  });
  if (profile.role === 'identifier' || profile.role === 'category') checkRewrittenIds(profile, claims);
  if (profile.role === 'identifier' || profile.role === 'number') checkLostZeros(profile, claims);
  return claims;
}

const REWRITES = [
  { pattern: /^\d([.,]\d+)?E\+\d\d$/i, reason: 'A spreadsheet has rounded this id to scientific notation.' },
  {
    pattern:
      /^(\d\d?-(Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)|(Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)-\d\d)$/,
    reason: 'A spreadsheet seems to have turned this code into a date.',
  },
];

function checkRewrittenIds(profile: Profile, claims: Claims): void {
  for (const { pattern, reason } of REWRITES) {
    if (shareOf(profile, (text) => pattern.test(text)) > 0.3) continue;
    for (const code of profile.present) {
      if (pattern.test(profile.values[code])) addClaim(claims, code, { odds: 4, kind: 'mangled-id', reason });
    }
  }
}

/** Short codes among codes of one width, where other codes show that leading zeros belong. */
function checkLostZeros(profile: Profile, claims: Claims): void {
  const { values, present, filled } = profile;
  const [usual] = traitClasses(profile, (code) =>
    /^\d+$/.test(values[code]) ? values[code].length : undefined,
  );
  if (!usual || usual.trait < 3 || usual.rows < 0.7 * filled) return;
  const zeroLed = new Set(
    Array.from(
      usual.codes.filter((code) => values[code][0] === '0'),
      (code) => values[code],
    ),
  );
  if (zeroLed.size < (profile.role === 'identifier' ? 1 : 5)) return;
  for (const code of present) {
    const text = values[code];
    if (text.length >= usual.trait || !/^[1-9]\d*$/.test(text)) continue;
    const suggestion = text.padStart(usual.trait, '0');
    const reason = `${count(usual.rows)} values have ${usual.trait} digits, some with leading zeros; this one has ${text.length}.`;
    const odds = zeroLed.has(suggestion) ? 4 : profile.role === 'identifier' ? 2 : -1.5;
    addClaim(claims, code, { odds, kind: 'leading-zeros', reason, suggestion });
  }
}
