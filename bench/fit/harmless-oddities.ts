// Things that look odd and are right. They go into a table before it is spoilt, so that the judge learns to pass them.
import { holdsQuantities, rowsOfValue, type ColumnProfile } from '../../src/detect/context/column-profile';
import { pick, randomBelow, type Random } from '../../src/random';
import { mistype } from './cell-faults';
import { between, columnsFor, someRows, type Draft, type Simulation } from './simulate';

const isCategory = ({ role }: ColumnProfile): boolean => role === 'category';

/** The table has its own word for "no value". */
const ownPlaceholder: Simulation = ({ texts, random }) => {
  const placeholder = pick(random, ['NA', 'NA', 'N/A', '-', 'NULL', 'NaN', 'Unknown', '.', ' ']);
  for (const column of texts) column.forEach((text, row) => (column[row] = text || placeholder));
};

/** The rows of one small category, and its column. */
export function smallGroup(draft: Draft): { column: number; rows: Uint32Array } | undefined {
  const { table, random } = draft;
  const groups = columnsFor(draft, ({ openness }) => openness < 0.3).flatMap((column) => {
    const { present, counts } = table.columns[column];
    const code = pick(
      random,
      present.filter((each) => counts[each] >= 5 && counts[each] <= 0.15 * table.rowCount),
    );
    return code === undefined ? [] : [{ column, rows: rowsOfValue(table.columns[column], code) }];
  });
  return pick(random, groups);
}

/** The rows of one small category follow a rule of their own in another column. */
const ownRule: Simulation = (draft) => {
  const { table, texts, random } = draft;
  const group = smallGroup(draft);
  const target = pick(
    random,
    columnsFor(draft, (profile) => profile !== table.columns[group?.column ?? -1]),
  );
  if (!group || target === undefined) return;
  const { values, present, role } = table.columns[target];
  const [letters, part] = [pick(random, ['ak', 'X', 'B2', 'NE']), pick(random, [1, 1, 0.8])];
  const rule = pick(random, [
    (): string => '',
    (): string => values[pick(random, present)],
    (text: string): string => (role === 'number' ? '0' : letters + text.slice(letters.length)),
    (text: string): string => (role === 'number' ? String(Number(text) * 100 || text) : `${text}-${letters}`),
  ]);
  for (const row of group.rows) if (random() < part) texts[target][row] = rule(texts[target][row]);
};

/** A form's list of answers ends in "other", and people write in their own. */
function writeIns(phrases: string[]): Simulation {
  return (draft) => {
    const column = pick(
      draft.random,
      columnsFor(
        draft,
        (profile) => isCategory(profile) && /\p{L}{4}/u.test(profile.values[profile.present[0]]),
      ),
    );
    if (column !== undefined && phrases.length > 0)
      for (const row of manyRows(draft)) draft.texts[column][row] = pick(draft.random, phrases);
  };
}

/** Amounts and dates with a note that carries meaning. */
const notedAmounts: Simulation = (draft) => {
  const { texts, random } = draft;
  const column = pick(random, columnsFor(draft, holdsQuantities));
  const word = pick(random, ['months', 'weeks', 'estimated', 'total', 'or more', 'each']);
  const label = pick(random, [
    '<5',
    '< 0.05',
    '>100',
    'suppressed',
    'not asked',
    'ongoing',
    '85+',
    'Trace',
    '10-19',
    'no limit',
  ]);
  const note = pick(random, [
    (): string => label,
    (text: string): string => `${text} ${word}`,
    (text: string): string => `<${text}`,
  ]);
  if (column !== undefined)
    for (const row of manyRows(draft)) texts[column][row] &&= note(texts[column][row]);
};

/** Some cells list two values, or a code has a longer form. */
const longerValues: Simulation = (draft) => {
  const { texts, random } = draft;
  const column = pick(
    random,
    columnsFor(draft, ({ role }) => role === 'category' || role === 'identifier'),
  );
  if (column === undefined) return;
  const [own, mark] = [[...texts[column]], pick(random, [', ', ',', ' / ', '; '])];
  const suffixes: ((random: Random) => string)[] = [
    () => mark + pick(random, own),
    () => pick(random, 'ABCD'),
    () => `-${1000 + randomBelow(random, 9000)}`,
  ];
  const suffix = isCategory(draft.table.columns[column]) ? suffixes[0] : pick(random, suffixes);
  for (const row of manyRows(draft)) texts[column][row] &&= own[row] + suffix(random);
};

/** Things that are met only once or twice. Each has its own name and codes, which may be much like another's. */
function rareThings(phrases: string[]): Simulation {
  return (draft) => {
    const { table, texts, random } = draft;
    const named = columnsFor(
      draft,
      (profile) => !holdsQuantities(profile) && profile.openness < 0.1 && profile.present.length > 8,
    );
    for (const row of named.length < 3 || phrases.length === 0
      ? []
      : someRows(draft, between(random, 0.002, 0.03))) {
      for (const column of named.filter(() => random() < 0.9)) {
        const { values, present } = table.columns[column];
        const model = values[pick(random, present)];
        texts[column][row] =
          model.length > 6 && !/\d/.test(model) ? pick(random, phrases) : mistype(model, random);
      }
    }
  };
}

/** Rows that were added late, or sorted by something else. */
const rowsOutOfOrder: Simulation = (draft) => {
  const rows = manyRows(draft);
  for (const column of draft.texts) {
    const moved = Array.from(rows, (row) => column[row]);
    rows.forEach((row, at) => (column[row] = moved[(at + 1) % rows.length]));
  }
};

/** Enough to be a habit. */
function manyRows(draft: Draft): Uint32Array {
  return someRows(
    draft,
    Math.max(between(draft.random, 0.004, 0.12), Math.min(0.2, 8 / draft.table.rowCount)),
  );
}

/** `phrases` are real texts from other tables. */
export function harmlessOddities(phrases: string[]): Simulation {
  const oddities = [
    ownPlaceholder,
    ownRule,
    ownRule,
    writeIns(phrases),
    rareThings(phrases),
    rareThings(phrases),
    notedAmounts,
    longerValues,
    rowsOutOfOrder,
  ];
  return (draft) => {
    for (let left = randomBelow(draft.random, 4); left > 0; left--) pick(draft.random, oddities)(draft);
  };
}
