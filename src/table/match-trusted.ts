// Lines up the columns of two tables by their headers.
import { InputError } from '../input-error';
import { isBlank } from './meaning/missing';
import { readSheet } from './read-sheet';
import type { Sheet } from './sheet';
import { columnFromTexts, type Table } from './table';

const MOST_NAMED = 5;

/** For each of `names`, its index in `others`, or -1. Columns that share a name pair up in order. */
export function matchColumns(names: string[], others: string[]): number[] {
  const matches = names.map(() => -1);
  // An exact name is matched first, so that `id` never takes the place of `ID`.
  for (const keyOf of [(name: string) => name, looseName]) {
    const taken = new Set(matches);
    const free = new Map<string, number[]>();
    others.forEach((other, at) => {
      if (!taken.has(at) && !free.get(keyOf(other))?.push(at)) free.set(keyOf(other), [at]);
    });
    names.forEach((name, column) => {
      if (matches[column] < 0) matches[column] = free.get(keyOf(name))?.shift() ?? -1;
    });
  }
  return matches;
}

/** Reads a trusted file for a sheet. If both are in a legacy encoding it is the sheet's, which the user may have set. */
export async function readTrustedFor(sheet: Sheet, bytes: Uint8Array): Promise<Table> {
  const { encoding } = sheet.reading;
  let trusted = await readSheet(bytes);
  const bothLegacy = [encoding, trusted.reading.encoding].every((name) => name && !name.startsWith('utf-'));
  if (bothLegacy && trusted.reading.encoding !== encoding) trusted = await readSheet(bytes, { encoding });
  if (trusted.encodingDoubt && trusted.reading.encoding !== encoding)
    throw new InputError(`${trusted.encodingDoubt.message} Save it again as UTF-8.`);
  return matchTrusted(sheet.table, trusted.table);
}

/** The trusted table with the columns of `table`, in their order. Any others that it has are left out. */
export function matchTrusted(table: Table, trusted: Table): Table {
  const names = table.columns.map(({ name }) => name);
  const trustedNames = trusted.columns.map(({ name }) => name);
  const matches = matchColumns(names, trustedNames);
  // A blank column, such as a worksheet's margin, has nothing to check.
  const missing = names.filter(
    (_, column) => matches[column] < 0 && !table.columns[column].values.every(isBlank),
  );
  if (missing.length > 0) {
    const spare = trustedNames.filter((_, column) => !matches.includes(column));
    const instead = spare.length > 0 ? ` It has ${listNames(spare)}, which the table does not.` : '';
    throw new InputError(`The trusted file has no column ${listNames(missing)}.${instead}`);
  }
  if (trusted.rowCount === 0) throw new InputError('The trusted file has a header but no rows.');
  const columns = matches.map((match, column) =>
    match < 0
      ? columnFromTexts(names[column], trusted.rowCount, () => '')
      : { ...trusted.columns[match], name: names[column] },
  );
  return { rowCount: trusted.rowCount, columns };
}

function looseName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '');
}

function listNames(names: string[]): string {
  const listed = names.slice(0, MOST_NAMED).map((name) => `“${name.replace(/\s+/g, ' ')}”`);
  return listed.join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');
}
