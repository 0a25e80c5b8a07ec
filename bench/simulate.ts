// Plants errors in a table, to tell whether a change to the detector carries over to tables it was not made on.
import { createRandom, pick, randomBelow, type Random } from '../src/random';
import { cellText, columnFromTexts, type Table } from '../src/table/table';
import type { Pair } from './tables';

type Fault = (text: string, random: Random, elsewhere: () => string) => string;

function edit(change: (text: string, at: number) => string): Fault {
  return (text, random) => change(text, randomBelow(random, text.length));
}

/** Kept apart from the simulator that the judge is fitted to, though the two have kinds of fault in common. */
const FAULTS: Fault[] = [
  edit((text, at) => text.slice(0, at) + text.slice(at + 1, at + 2) + text[at] + text.slice(at + 2)),
  edit((text, at) => text.slice(0, at + 1) + text.slice(at)),
  (text) => (text === text.toLowerCase() ? text.toUpperCase() : text.toLowerCase()),
  (text, random) => text + pick(random, [' ', '.', '?', ' (est)']),
  (_, random) => pick(random, ['N/A', '?', 'null', '-', '#REF!', '9999', '-1']),
  (text) =>
    Number(text)
      ? String(Number((Number(text) * 1000).toPrecision(12)))
      : text.slice(0, Math.ceil(text.length / 2)),
  (_text, _random, elsewhere) => elsewhere(),
];

const ERROR_RATE = 0.03;

export function simulate(name: string, clean: Table, seed: number): Pair {
  const random = createRandom(seed);
  const elsewhere = (): string =>
    cellText(clean, randomBelow(random, clean.rowCount), randomBelow(random, clean.columns.length));
  const columns = clean.columns.map((column, at) => {
    return columnFromTexts(column.name, clean.rowCount, (row) => {
      const text = cellText(clean, row, at);
      return text !== '' && random() < ERROR_RATE ? pick(random, FAULTS)(text, random, elsewhere) : text;
    });
  });
  return { name, clean, dirty: { rowCount: clean.rowCount, columns }, conventions: [] };
}
