// The decisions that a column learns from.
import type { Column } from '../../table/table';
import { entryAt, type Decision, type Log, type Step } from '../log';
import type { Correction } from '../rewrite/template';

/** Enough to settle what can be learned, and a bound on the work of each lesson. */
const MOST_EXAMPLES = 120;

export interface Example {
  row: number;
  code: number;
  text: string;
  wrong: boolean;
  /** What a wrong cell was changed to, if anything. */
  to?: string;
  verdict: Decision['verdict'];
  step: Step;
  /** The detector's score. */
  score: number;
}

/** Newest first. Past the limit, what the user typed or overruled outlasts what merely agreed with the detector. */
export function examplesOf(
  log: Log,
  { codes, values }: Column,
  column: number,
  scores: Float32Array,
): Example[] {
  const examples: Example[] = [];
  for (const { row, entry } of (log.leads.get(column) ?? []).toReversed()) {
    const { verdict, text: to } = entry.decision;
    if (verdict === 'later' || entryAt(log, row, column) !== entry) continue;
    const wrong = to !== undefined || verdict === 'wrong';
    const room = verdict === 'accepted' || verdict === 'confirmed' ? MOST_EXAMPLES / 2 : MOST_EXAMPLES;
    if (examples.length >= room) continue;
    const [code, { step }] = [codes[row], entry];
    examples.push({ row, code, text: values[code], wrong, to, verdict, step, score: scores[row] });
  }
  return examples;
}

/** Each once, the typed ones first. */
export function correctionsOf(examples: Example[]): Correction[] {
  const typedFirst = examples.toSorted(
    (a, b) => Number(b.verdict === 'typed') - Number(a.verdict === 'typed'),
  );
  const corrections = new Map<string, Correction>();
  for (const { text, to } of typedFirst) if (to !== undefined) corrections.set(`${text}\0${to}`, [text, to]);
  return [...corrections.values()];
}

/** The codes of which the user said "this value is right". */
export function allowedCodes(log: Log, { codes }: Column, column: number): Set<number> {
  const allowed = new Set<number>();
  for (const { row, entry } of log.leads.get(column) ?? []) {
    if (entry.step.how === 'value' && entry.decision.verdict === 'kept') allowed.add(codes[row]);
  }
  return allowed;
}
