// Counts the rows behind a reason just as the user would: every row with the key, whether or not it had a vote.
import { bestOf } from '../../math';
import { rowsOfValue } from './column-profile';
import { onceForTable, type TableContext } from './table-context';

interface Tally {
  holding: number;
  total: number;
}

/** Of the rows that share `row`'s key, how many there are, and how many hold `code` in `column`. */
type TallyRows = (key: number[], row: number, column: number, code: number) => Tally;

export const tallyOf = onceForTable(({ columns }: TableContext): TallyRows => {
  const counted = new Map<string, Tally>();
  const tally: TallyRows = (key, row, column, code) => {
    const parts = key.map((part) => columns[part]);
    const rarest = bestOf(parts, ({ counts, codes }) => -counts[codes[row]])!;
    const rest = parts.filter((part) => part !== rarest);
    const { codes } = columns[column];
    const found = { holding: 0, total: 0 };
    for (const other of rowsOfValue(rarest, rarest.codes[row])) {
      if (rest.length > 0 && rest.some((part) => part.codes[other] !== part.codes[row])) continue;
      found.total++;
      if (codes[other] === code) found.holding++;
    }
    return found;
  };
  return (key, row, column, code) => {
    const name = `${key} ${key.map((part) => columns[part].codes[row])} ${column} ${code}`;
    if (!counted.has(name)) counted.set(name, tally(key, row, column, code));
    return counted.get(name)!;
  };
});
