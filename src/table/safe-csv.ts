// CSV for the files that Oddcell writes itself. A spreadsheet that opens one runs none of its text as a formula.

const FORMULA_START = /^([\t\r]|\s*[=+\-@＝＋－＠])/;
const SIGNED_NUMBER = /^[+-][.,]?\d[\d.,]*(e[+-]?\d+)?%?$/i;

export function looksLikeFormula(text: string): boolean {
  return FORMULA_START.test(text) && !SIGNED_NUMBER.test(text);
}

/** Text that already looks guarded gets a guard too, so that removing one is never ambiguous. */
function needsGuard(text: string): boolean {
  return looksLikeFormula(text.replace(/^'+/, ''));
}

/** Gives back exactly the text that `safeCsv` was given for a field. */
export function unguard(field: string): string {
  return field.startsWith("'") && needsGuard(field) ? field.slice(1) : field;
}

export function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

/** Text that starts like a formula gets a leading `'`. A number such as -42 is left alone. */
export function safeCsv(rows: Iterable<(string | number)[]>): string {
  return Array.from(rows, (row) => `${row.map(safeField).join(',')}\n`).join('');
}

function safeField(value: string | number): string {
  const text = needsGuard(String(value)) ? `'${value}` : String(value);
  // Where a spreadsheet splits at semicolons or tabs, a formula could start after one.
  return /[",;\t\r\n]/.test(text) ? quoted(text) : text;
}
