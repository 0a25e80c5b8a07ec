// The unit of evidence: one check's case against one value or one cell.
import type { Condition, Kind } from './findings';

export interface Claim {
  /** Natural log of the odds that the cell is wrong, in a table with an ordinary amount of dirt. */
  odds: number;
  kind: Kind;
  reason: string;
  suggestion?: string;
  conditions?: Condition[];
}

/** Keyed by value code for a check on values, and by row for a check on rows. */
export type Claims = Map<number, Claim>;

/** Weaker claims cannot become findings, so they are not made. */
export const FAINT = -3;
/** From here up a cell is taken as wrong, and is kept from serving as evidence about others. */
export const SURE = 2;

/** Keeps the strongest claim for each key. */
export function addClaim(claims: Claims, key: number, claim: Claim): void {
  if (claim.odds > (claims.get(key)?.odds ?? FAINT)) claims.set(key, claim);
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

export function sigmoid(odds: number): number {
  return 1 / (1 + Math.exp(-odds));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
