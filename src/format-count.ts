// Amounts as they are written in messages.

const GROUPED = new Intl.NumberFormat('en-US');

/** "2,410". Reasons are written by the hundred thousand, so small amounts skip the formatter. */
export function count(amount: number): string {
  return amount < 1000 ? String(amount) : GROUPED.format(amount);
}

/** "1 cell", "2,410 cells". */
export function counted(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}
