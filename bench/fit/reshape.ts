// Real tables put into the shapes that exports often have, and that the corpus has few of.
import { standIns } from '../../src/detect/checks/stand-ins';
import { mixBits, pick, randomBelow, type Random } from '../../src/random';
import { columnFromTexts, takeRows, type Table } from '../../src/table/table';
import { between, type Simulation } from './simulate';

const JOINED_ROWS = 1200;

/** Up to `most` neighbouring columns, since their order matters to some checks. */
export function narrowed(table: Table, most: number, random: Random): Table {
  const start = randomBelow(random, Math.max(1, table.columns.length - most));
  return { ...table, columns: table.columns.slice(start, start + most) };
}

/** Several exports of the same records, one under the other. */
export function repeated(table: Table, random: Random): Table {
  const copies = pick(random, [2, 2, 3, 8]);
  const rowCount = Math.min(Math.floor(2400 / copies), table.rowCount);
  return takeRows(
    table,
    Array.from({ length: copies * rowCount }, (_, row) => row % rowCount),
  );
}

/**
 * What a database's join gives: each row brings together one thing from each of two tables, and every thing recurs.
 * Sometimes the pair decides a third thing, as a team and a season decide a manager.
 */
export function joined(tables: [Table, Table], random: Random): Table {
  const rowCount = Math.round(between(random, JOINED_ROWS / 4, JOINED_ROWS));
  const hasPairKey = random() < 0.3;
  const drawn = tables.map((table, side) => {
    const things = Math.min(
      table.rowCount,
      hasPairKey ? between(random, 4, side ? 8 : 40) : rowCount / between(random, 2, 40),
    );
    const skew = 1 + random();
    return Array.from({ length: rowCount }, () => Math.floor(things * random() ** skew));
  });
  if (hasPairKey)
    drawn.push(
      drawn[0].map((thing, row) => mixBits(1000 * thing + drawn[1][row]) % Math.min(40, tables[0].rowCount)),
    );
  const columns = drawn.flatMap(
    (rows, part) =>
      takeRows(narrowed(tables[part % 2], (hasPairKey ? 1 : 3) + randomBelow(random, 4), random), rows)
        .columns,
  );
  // Rows that were the same throughout would count as one.
  return {
    rowCount,
    columns: random() < 0.5 ? columns : [columnFromTexts('row', rowCount, String), ...columns],
  };
}

/** The corpus has stand-ins of its own, such as -999. To call those right would teach the judge to pass them. */
export const clearPlainStandIns: Simulation = ({ table, texts }) => {
  for (const [column, { codes }] of table.columns.entries()) {
    const found = [...standIns.measure(table, column)].filter(
      ({ measured }) => !measured.isZero && Number(measured.gap) > 1,
    );
    const plain = new Set(found.map(({ at }) => codes[at]));
    codes.forEach((code, row) => plain.has(code) && (texts[column][row] = ''));
  }
};
