// Cells that break the order of a table which is sorted by their column, or runs through it in long stretches.
import { addClaim, type Claims } from '../claim';
import type { Profile } from '../profile';
import type { Subject } from '../subject';
import { quote } from '../wording';
import { rowsWhere } from './groups';

const FEWEST_ROWS = 50;

/** A late entry is out of order too, so breaks count only as far as the table's other slips (`dirt`) suggest. */
export function checkSequence(subject: Subject, column: number, witnesses: Int32Array, dirt: number): Claims {
  const claims: Claims = new Map();
  const profile = subject.columns[column];
  if (dirt === 0) return claims;
  const rows = rowsWhere(subject.firstRows, (row) => row >= subject.trustedRows && witnesses[row] >= 0);
  const sizes = sizesOf(profile);
  const steps = { same: 0, up: 0, down: 0 };
  for (let at = 1; at < rows.length; at++) {
    const [a, b] = [witnesses[rows[at - 1]], witnesses[rows[at]]];
    if (a === b) steps.same++;
    else if (sizes[a] < sizes[b]) steps.up++;
    else if (sizes[a] > sizes[b]) steps.down++;
  }
  const direction = steps.up > steps.down ? 1 : -1;
  const sorted = Math.max(steps.up, steps.down) + steps.same > 0.93 * rows.length;
  if (rows.length < FEWEST_ROWS || !(sorted || steps.same > 0.8 * rows.length)) return claims;
  const byChance = profile.counts.reduce((sum, count) => sum + (count / subject.rowCount) ** 2, 0);
  if (byChance > 0.6) return claims;

  const breaks: number[] = [];
  const codeAt = (at: number): number => witnesses[rows[at]];
  const sizeAt = (at: number): number => direction * sizes[codeAt(at)];
  for (let at = 2; at + 2 < rows.length; at++) {
    const inRun =
      codeAt(at - 2) === codeAt(at - 1) &&
      codeAt(at - 1) === codeAt(at + 1) &&
      codeAt(at + 1) === codeAt(at + 2);
    const orderly =
      sorted &&
      sizeAt(at - 2) <= sizeAt(at - 1) &&
      sizeAt(at - 1) <= sizeAt(at + 1) &&
      sizeAt(at + 1) <= sizeAt(at + 2);
    const outside = Math.max(sizeAt(at - 2) - sizeAt(at), sizeAt(at) - sizeAt(at + 2));
    if (inRun ? codeAt(at) !== codeAt(at - 1) : orderly && outside > 2 * (sizeAt(at + 2) - sizeAt(at - 2)))
      breaks.push(at);
  }
  const odds = Math.min(-0.3, Math.log((0.3 * dirt * rows.length) / (breaks.length + 3)));
  for (const at of breaks) {
    const [before, after] = [profile.values[codeAt(at - 1)], profile.values[codeAt(at + 1)]];
    const reason = `This column runs in order, and the rows around this one say ${quote(before)}${before === after ? '' : ` and ${quote(after)}`}.`;
    addClaim(claims, rows[at], {
      odds,
      kind: 'outlier',
      reason,
      suggestion: before === after ? before : undefined,
    });
  }
  return claims;
}

function sizesOf({ role, numbers, values }: Profile): Float64Array {
  return role === 'identifier' ? Float64Array.from(values, Number) : numbers;
}
