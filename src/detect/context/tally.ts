// Counts the rows behind a reason just as the user would: every row with the key, whether or not it had a vote.
import { groupRows, type Groups } from './groups';
import { onceForTable, type TableContext } from './table-context';

/** Of the rows that share `row`'s key, how many there are, and how many hold `code` in `column`. */
type TallyRows = (
  key: number[],
  row: number,
  column: number,
  code: number,
) => { holding: number; total: number };

export const tallyOf = onceForTable(({ columns, rowCount }: TableContext): TallyRows => {
  const codes = columns.map(
    (column) => new Int32Array(column.codes.buffer, column.codes.byteOffset, rowCount),
  );
  const everyRow = new Uint32Array(rowCount).map((_, row) => row);
  const byKey = new Map<string, Groups & { groupOfRow: Uint32Array }>();
  const counted = new Map<string, number>();
  return (key, row, column, code) => {
    let groups = byKey.get(key.join());
    if (!groups) {
      const { rows, starts } = groupRows(codes, key, everyRow);
      const groupOfRow = new Uint32Array(rowCount);
      for (let group = 0; group + 1 < starts.length; group++) {
        for (let at = starts[group]; at < starts[group + 1]; at++) groupOfRow[rows[at]] = group;
      }
      byKey.set(key.join(), (groups = { rows, starts, groupOfRow }));
    }
    const group = groups.groupOfRow[row];
    const members = groups.rows.subarray(groups.starts[group], groups.starts[group + 1]);
    const name = [key, group, column, code].join(' ');
    if (!counted.has(name))
      counted.set(
        name,
        members.reduce((sum, member) => sum + Number(codes[column][member] === code), 0),
      );
    return { holding: counted.get(name)!, total: members.length };
  };
});
