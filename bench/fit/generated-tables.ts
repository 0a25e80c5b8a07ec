// Tables of sorts that the corpus has few of. Each comes with its truth.
import { DOMAINS } from '../../src/detect/knowledge/domains';
import { vocabularies } from '../../src/detect/knowledge/vocabularies';
import { pick, randomBelow, randomNormal, sampleIndices, type Random } from '../../src/random';
import { generateSample } from '../../src/sample/sample';
import { tableFromRows, type Table } from '../../src/table/table';
import { between, type Simulation } from './simulate';

function wordOf(random: Random): string {
  return Array.from(
    { length: 2 + randomBelow(random, 3) },
    () => pick(random, 'bdfgklmnprstv') + pick(random, 'aeiou'),
  ).join('');
}

/** Several sources report on the same things. The poor ones leave gaps, and copy each other's mistakes. */
export function sourceReports(random: Random): { dirty: Table; clean: Table } {
  const sources = Array.from({ length: Math.round(between(random, 6, 40)) }, () => ({
    name: wordOf(random),
    sloppiness: random() < 0.35 ? 0.03 * random() : 0.3 + 0.7 * random(),
    gaps: random() < 0.4 ? random() : 0,
  }));
  const hardness = [0.1 * random(), 0.1 + 0.2 * random(), 0.4 + 0.5 * random(), 0.4 + 0.5 * random()];
  const [dirty, clean]: string[][][] = [[], []];
  for (let thing = Math.round(between(random, 40, 150)); thing > 0; thing--) {
    const truths = hardness.map(() => 1000 + randomBelow(random, 8000));
    const rumours = truths.map((truth) => [1, 2, 3].map(() => truth + 1 + randomBelow(random, 20)));
    for (const { name, sloppiness, gaps } of sources.filter(() => random() < 0.8)) {
      const reports = truths.map((truth, at) => {
        if (sloppiness > 0.1 && at > 0 && random() < gaps) return '';
        return random() < sloppiness * hardness[at] ? rumours[at][Math.floor(3 * random() ** 2)] : truth;
      });
      dirty.push([name, `T-${thing}`, ...reports.map(String)]);
      clean.push([name, `T-${thing}`, ...truths.map(String)]);
    }
  }
  const header = ['source', 'thing', 'a', 'b', 'c', 'd'];
  return { dirty: tableFromRows(header, dirty), clean: tableFromRows(header, clean) };
}

/** Digits that one of the domains with a check digit allows. */
function checkedCode(random: Random, domain: number, length: number): string {
  const { allows } = DOMAINS.filter(({ noun }) => noun.includes('check digit'))[domain];
  for (;;) {
    const code =
      String(1 + randomBelow(random, 9)) +
      Array.from({ length: length - 1 }, () => randomBelow(random, 10)).join('');
    if (allows(code, NaN)) return code;
  }
}

/** A register of people or places, with addresses, positions and checked codes. */
function register(random: Random, rowCount: number): Table {
  const [domain, length] = pick(random, [
    [0, 13],
    [1, 10],
    [2, 16],
  ]);
  const names = [...new Set(pick(random, vocabularies().slice(0, 5)).things.values())].filter(
    () => random() < 0.7,
  );
  const [latitude, width] = [60 * random(), between(random, 0.2, 12)];
  const isList = random() < 0.5;
  const rows = Array.from({ length: isList ? Math.max(12, names.length) : rowCount }, (_, row) => [
    `${wordOf(random)}${pick(random, ['', '.', '_'])}${wordOf(random)}@${pick(random, ['example', wordOf(random)])}.${pick(random, ['com', 'org', 'co.uk'])}`,
    `https://${pick(random, ['', 'www.'])}${wordOf(random)}.org/${pick(random, ['', wordOf(random)])}`,
    checkedCode(random, domain, length),
    names[isList ? row % names.length : Math.floor(names.length * random() ** 2)],
    Math.min(89, latitude + width * randomNormal(random)).toFixed(4),
    (100 * random() ** 2).toFixed(1),
  ]);
  return tableFromRows(['email', 'site', 'code', 'place', 'latitude', 'percent'], rows);
}

/** A daily log, with running counts and their total, and an amount that only one kind of row has. */
function log(random: Random, rowCount: number): Table {
  const rates = Array.from({ length: 2 + randomBelow(random, 5) }, () => between(random, 0.3, 300));
  const counts = rates.map(() => 0);
  const field = randomBelow(random, 3);
  const start = 14_000 + randomBelow(random, 5000);
  const rows = Array.from({ length: rowCount }, (_, row) => {
    rates.forEach((rate, at) => (counts[at] += Math.floor(2 * rate * random() * (1.1 + Math.sin(row / 40)))));
    const date = dateOf(start + row);
    const note = pick(random, ['', '', 'checked']);
    const isMember = random() < 0.5;
    const discount = isMember && random() < 0.6 ? 5 * (1 + randomBelow(random, 9)) : 0;
    const [year, month, day] = date.split('-').map(Number);
    return [
      date,
      [year, month, day][field],
      note,
      ...counts,
      counts.reduce((a, b) => a + b),
      isMember ? 'yes' : 'no',
      discount,
    ].map(String);
  });
  return tableFromRows(
    ['date', 'part', 'note', ...rates.map((_, at) => `count ${at + 1}`), 'total', 'member', 'discount'],
    rows,
  );
}

/** A row for each thing in each of a few languages or periods. The first two columns together name it. */
function pairedIds(random: Random, rowCount: number): Table {
  const [parts, kept] = [2 + randomBelow(random, 10), between(random, 0.4, 1)];
  const rows = Array.from({ length: rowCount }, (_, row) => [
    `${1 + Math.floor(row / parts)}`,
    `${1 + (row % parts)}`,
    wordOf(random),
  ]);
  return tableFromRows(
    ['thing id', 'part id', 'name'],
    rows.filter(() => random() < kept),
  );
}

/** Orders, each with the day on which it was placed and a later one on which it was met. */
export function spans(random: Random, rowCount: number = Math.round(between(random, 60, 1500))): Table {
  const longest = between(random, 3, 300);
  const rows = Array.from({ length: rowCount }, () => {
    const start = 18_000 + randomBelow(random, 900);
    return [wordOf(random), dateOf(start), dateOf(start + Math.floor(longest * random() ** 2))];
  });
  return tableFromRows(['name', 'start', 'end'], rows);
}

/** Spoils a row or two of `spans`. */
export const endBeforeStart: Simulation = ({ table, texts, random }) => {
  for (const row of sampleIndices(random, table.rowCount, 1 + randomBelow(random, 2))) {
    const { numbers, codes } = table.columns[1];
    texts[2][row] = dateOf(numbers[codes[row]] - Math.round(between(random, 1, 365)));
  }
};

function dateOf(day: number): string {
  return new Date(day * 86_400_000).toISOString().slice(0, 10);
}

function orders(random: Random, rowCount: number): Table {
  const { header, clean } = generateSample({ seed: randomBelow(random, 2 ** 31), rowCount });
  return tableFromRows(header, clean);
}

/** People with an allowance that only those of one status can have, and which depends on their region. */
export function allowances(random: Random): Table {
  const amounts = Array.from({ length: 8 + randomBelow(random, 30) }, (_, region) =>
    region % 4 === 0 ? 0 : 50 * randomBelow(random, 80),
  );
  const share = 0.3 + 0.4 * random();
  const rows = Array.from({ length: Math.round(between(random, 400, 2500)) }, (_, row) => {
    const [region, qualifies] = [randomBelow(random, amounts.length), random() < share];
    return [row, `R${region}`, qualifies ? 'yes' : 'no', qualifies ? amounts[region] : 0].map(String);
  });
  return tableFromRows(['id', 'region', 'status', 'allowance'], rows);
}

/** A table with no faults. */
export function generateTable(random: Random): Table {
  return pick(random, [register, register, log, log, log, pairedIds, spans, orders])(
    random,
    Math.round(between(random, 60, 1500)),
  );
}
