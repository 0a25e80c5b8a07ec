// Numbers and dates that are impossible for their column: beyond a gap, or a sentinel that stands for "no value".
import { count, counted } from '../../counting';
import { addClaim, type Claims } from '../claim';
import type { Profile } from '../profile';
import { quote } from '../wording';
import { comeInRuns } from './traits';

/** A column's values in order of size, with the rows at or below each. */
interface Ladder {
  codes: Uint32Array;
  below: Float64Array;
  total: number;
}

const FEWEST_ROWS = 12;
const SENTINEL = /^(0|-1|-9+|-?9{2,}(\.9+)?|-?9{2,}[78]|(\d)\3{4,})$/;
const SENTINEL_DATE = /(^|\D)(1900|1899|9999|0001|1753)(\D|$)|^1970-01-01|^0?1\/0?1\/1970/;

function ladderOf({ numbers, counts }: Profile, codes: Uint32Array): Ladder {
  let total = 0;
  codes.sort((a, b) => numbers[a] - numbers[b]);
  return { codes, below: Float64Array.from(codes, (code) => (total += counts[code])), total };
}

function rungAt({ below, total }: Ladder, share: number): number {
  return below.findIndex((rowsBelow) => rowsBelow >= share * total);
}

export function checkMagnitudes(profile: Profile): Claims {
  const claims: Claims = new Map();
  const { numbers, values, role } = profile;
  if (numbers.length === 0) return claims;
  const measured = profile.present.filter((code) => !Number.isNaN(numbers[code]));
  const mayBeSentinel = (code: number): boolean =>
    role === 'date'
      ? SENTINEL_DATE.test(values[code])
      : Number.isInteger(numbers[code] * 100) && SENTINEL.test(String(numbers[code]));
  const ordinary = ladderOf(
    profile,
    measured.filter((code) => !mayBeSentinel(code)),
  );
  if (ordinary.total < FEWEST_ROWS) return claims;
  const [low, high] = checkGaps(profile, ordinary, claims);
  for (const beyond of [ordinary.codes.subarray(0, low), ordinary.codes.subarray(high + 1)]) {
    if (!comeInRuns(profile, beyond)) continue;
    for (const code of beyond) claims.delete(code);
  }
  for (const code of measured.filter(mayBeSentinel))
    checkSentinel(profile, ordinary, [low, high], code, claims);
  return claims;
}

/**
 * Walks out from the middle. A heavy tail thins step by step, on a log scale if not on a linear one, so only a jump
 * that is large on both cuts the values beyond it off. Returns the first and last rung that are left.
 */
function checkGaps(profile: Profile, ladder: Ladder, claims: Claims): [number, number] {
  const { numbers, values, counts, role } = profile;
  const { codes, below, total } = ladder;
  const at = (rung: number): number => numbers[codes[rung]];
  const first = rungAt(ladder, 0.08);
  const last = rungAt(ladder, 0.92);
  const positive = at(first) > 0 && role === 'number';
  const kept: [number, number] = [0, codes.length - 1];
  for (const step of [-1, 1]) {
    const far = step > 0 ? first : last;
    let odds = -Infinity;
    let edge = -1;
    for (let rung = (step > 0 ? last : first) + step; rung >= 0 && rung < codes.length; rung += step) {
      const inner = edge < 0 || odds < 0 ? rung - step : edge;
      const spread = Math.abs(at(inner) - at(far));
      let jump = Math.abs(at(rung) - at(inner)) / (spread || Math.abs(at(inner)) || 1);
      if (positive && spread > 0 && at(rung) > 0) {
        const logJump = Math.abs(Math.log(at(rung) / at(inner)) / Math.log(at(inner) / at(far)));
        jump = step > 0 ? Math.min(jump, 2.5 * logJump) : Math.min(2 * jump, logJump);
      }
      // Few distinct values say little about where a column ends.
      const sparse = 3 / Math.sqrt(Math.abs(inner - far) + 1);
      const beyond = step > 0 ? total - below[rung - 1] : below[rung];
      let here = Math.min(4.5, 2 * Math.log(jump / 1.2) - sparse) - (beyond > 0.03 * total ? 0.7 : 0);
      const negative = positive && at(rung) < 0 && at(inner) > 0 && beyond < 0.02 * total;
      if (negative) here = Math.max(here, 2 * Math.log(Math.abs(at(rung)) / at(rungAt(ladder, 0.5))) + 2.5);
      if (here > odds) [odds, edge] = [Math.min(here, 4.5), inner];
      if (odds >= 0) kept[step > 0 ? 1 : 0] = edge;
      if (odds < -3) continue;
      const inside = step > 0 ? below[edge] : total - below[edge] + counts[codes[edge]];
      const side = role === 'date' ? (step > 0 ? 'earlier' : 'later') : step > 0 ? 'less' : 'more';
      const reason = `${count(inside)} of ${count(total)} values are ${values[codes[edge]]} or ${side}; this one lies far beyond.`;
      addClaim(claims, codes[rung], { odds, kind: 'outlier', reason });
    }
  }
  return kept;
}

function checkSentinel(
  profile: Profile,
  ladder: Ladder,
  [first, last]: [number, number],
  code: number,
  claims: Claims,
): void {
  const { numbers, values, counts, filled } = profile;
  const at = (rung: number): number => numbers[ladder.codes[rung]];
  const value = numbers[code];
  const median = at(rungAt(ladder, 0.5));
  const under = value < median;
  // A stray value or two beside the sentinel must not hide the gap.
  const edge = under ? Math.max(first, rungAt(ladder, 0.004)) : Math.min(last, rungAt(ladder, 0.996));
  const gap = under ? at(edge) - value : value - at(edge);
  if (gap <= 0) return;
  const spread = Math.abs(median - at(edge));
  let odds: number;
  if (value === 0 && under) {
    // Zero is a real amount where the values crowd down towards it, and a stand-in where they thin out well before.
    const thinning = at(rungAt(ladder, 0.1)) / median;
    const steps = (gap * (last - first)) / (at(last) - at(first) || 1);
    const share = counts[code] / filled;
    odds = Math.min(
      3,
      12 * (thinning - 0.25),
      3 * Math.log(steps / 2.5),
      6 * Math.log(gap / (at(rungAt(ladder, 0.1)) - at(edge)) / 0.3),
      (last - first - 20) / 5,
      15 * (0.65 - share),
    );
    // On a scale that ends at 1 or 100, zero is the other end.
    const piledAtTop = counts[ladder.codes[last]] > 2 + 0.005 * filled;
    if (piledAtTop && (at(last) === 1 || at(last) === 100)) odds -= 6;
  } else if (value < 0 && at(first) >= 0) {
    odds = Math.min(3, ladder.codes.length - 4);
  } else {
    odds = Math.min(
      4.5,
      2 * Math.log(gap / (spread || Math.abs(median) || 1)) + Math.min(1, Math.log(counts[code])),
    );
  }
  const range = `${values[ladder.codes[first]]} to ${values[ladder.codes[last]]}`;
  const reason = `${quote(values[code])}, in ${counted(counts[code], 'row')}, seems to stand for “no value”: the rest run from ${range}.`;
  addClaim(claims, code, { odds, kind: 'sentinel', reason, suggestion: '' });
}
