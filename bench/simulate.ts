// Plants errors in a table, to tell whether a change to the detector carries over to tables it was not made on.
import { createRandom, pick, randomBelow, type Random } from '../src/random';
import { cellText, columnFromTexts, type Table } from '../src/table/table';
import type { Pair } from './tables';

type Fault = (text: string, random: Random, elsewhere: (sameColumn: boolean) => string) => string;

function edit(change: (text: string, at: number, random: Random) => string): Fault {
  return (text, random) => change(text, randomBelow(random, text.length), random);
}

const KEYS = 'abcdefghijklmnopqrstuvwxyz';

/** The two simulators share no fault, so that a gain on the second was not fitted to the first. */
export const SIMULATORS: Record<'typing' | 'handling', Fault[]> = {
  typing: [
    edit((text, at) => text.slice(0, at) + text.slice(at + 1)),
    edit((text, at, random) => text.slice(0, at) + pick(random, KEYS) + text.slice(at + 1)),
    edit((text, at, random) => text.slice(0, at) + pick(random, KEYS) + text.slice(at)),
    () => '',
    (_text, _random, elsewhere) => elsewhere(true),
  ],
  handling: [
    edit((text, at) => text.slice(0, at) + text.slice(at + 1, at + 2) + text[at] + text.slice(at + 2)),
    edit((text, at) => text.slice(0, at + 1) + text.slice(at)),
    (text) => (text === text.toLowerCase() ? text.toUpperCase() : text.toLowerCase()),
    (text, random) => text + pick(random, [' ', '.', '?', ' (est)']),
    (_, random) => pick(random, ['N/A', '?', 'null', '-', '#REF!', '9999', '-1']),
    (text) =>
      Number(text)
        ? String(Number((Number(text) * 1000).toPrecision(12)))
        : text.slice(0, Math.ceil(text.length / 2)),
    (_text, _random, elsewhere) => elsewhere(false),
  ],
};

const ERROR_RATE = 0.03;

export function simulate(name: string, clean: Table, faults: Fault[], seed: number): Pair {
  const random = createRandom(seed);
  const columns = clean.columns.map((column, at) => {
    const elsewhere = (sameColumn: boolean): string =>
      cellText(
        clean,
        randomBelow(random, clean.rowCount),
        sameColumn ? at : randomBelow(random, clean.columns.length),
      );
    return columnFromTexts(column.name, clean.rowCount, (row) => {
      const text = cellText(clean, row, at);
      return text !== '' && random() < ERROR_RATE ? pick(random, faults)(text, random, elsewhere) : text;
    });
  });
  return { name, clean, dirty: { rowCount: clean.rowCount, columns }, conventions: [] };
}
