// A piece of the sentences that a review shows.
import { count } from '../detect/wording';

/** "1 cell", "2,410 cells". */
export function counted(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}
