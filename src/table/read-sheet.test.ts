import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { describeReading } from './dialects';
import expected from './fixtures/expected.json';
import { LIMITS } from './limits';
import { previewSheet, readSheet } from './read-sheet';
import { cellAddress } from './sheet';
import { dataRows, readString } from './testing/sheets';
import { recordReader } from './text/read-text';
import { writeSheet } from './write-sheet';

const HEADER = ['name', 'city', 'amount', 'day'];
const ROWS = [
  ['Ana', 'Köln', '1234.50', '2024-01-02'],
  ['Bob', 'Paris', '12.25', '2024-02-13'],
  ['Cy', 'Reno', '-3.00', '2024-03-04'],
  ['Di', 'Köln', '7.10', '2024-04-25'],
];
const join = (rows, delimiter = ',', end = '\n') => rows.map((row) => row.join(delimiter) + end).join('');
const PLAIN = join([HEADER, ...ROWS]);

test.each(Object.entries(expected))('%s reads as expected and exports byte for byte', async (name, entry) => {
  const { rows, warning, ...reading } = entry;
  const bytes = readFileSync(new URL(`fixtures/${name}`, import.meta.url));
  const sheet = await readSheet(bytes);
  const record = recordReader(sheet);
  expect(sheet.reading).toMatchObject(reading);
  expect([sheet.header, ...dataRows(sheet).map((_, row) => record(row))]).toEqual(rows);
  expect(sheet.brokenRows.length > 0).toBe(warning !== null);
  expect(Buffer.from(await writeSheet(sheet, { cells: [], droppedRows: [] }))).toEqual(bytes);
});

test.each(
  Object.entries({
    semicolons: join([HEADER, ...ROWS], ';', '\r\n'),
    tabs: join([HEADER, ...ROWS], '\t', '\r'),
    pipes: join([HEADER, ...ROWS], '|'),
    spaces: join([HEADER, ...ROWS], ' '),
    'a space after each comma': join([HEADER, ...ROWS], ', '),
    'a space before each quote': join([HEADER, ...ROWS], ', ').replace(/[^, \n]+/g, '"$&"'),
    'every field in quotes': PLAIN.replace(/[^,\n]+/g, '"$&"'),
    'a sep line': `\uFEFFsep=;\n${join([HEADER, ...ROWS], ';')}`,
    'a delimiter at the end of each row': PLAIN.replaceAll('\n', ',\n'),
    'a padded title and a blank row': `Sales report,,,\n,,,\n${PLAIN}`,
    'a title that holds another delimiter': `Sales, 2024\n${join([HEADER, ...ROWS], ';')}`,
    'export details': `Exported:,2024-05-01\nUser:,ana\nFilter:,none,all regions\n\n${PLAIN}`,
    comments: `# Sales, by day, for 2024\n# Version 2\n${PLAIN}`,
    'group names above the header': `Who,Where,Sale,\n${PLAIN}`,
    'a row of units': PLAIN.replace('Ana', ',,(€),\nAna'),
    'a row of units with a dash for none': PLAIN.replace('Ana', '-,,€,\nAna'),
    'a rule under the header': PLAIN.replace('Ana', '----,----,-,\nAna'),
    'blank rows': `\n${PLAIN.replace('Bob', '\n   \n,,,\nBob')},,,\n\n\x1a`,
    'a total': `${PLAIN}Total,,1250.85,\n`,
    'a total with no label': `${PLAIN},,1250.85,\n`,
    'notes at the end': `${PLAIN}\nPrepared by Finance\nSource: the ledger,,,\n`,
    'a row count at the end': `${PLAIN}(4 rows affected)\n`,
    'a code fence': `\`\`\`csv\n${PLAIN}\`\`\`\n`,
    'UTF-16 LE': Buffer.from(`\uFEFF${PLAIN}`, 'utf16le'),
    'UTF-16 BE': Buffer.from(`\uFEFF${PLAIN}`, 'utf16le').swap16(),
    'UTF-16 with no mark': Buffer.from(PLAIN, 'utf16le'),
    'Windows-1252': Buffer.from(PLAIN, 'latin1'),
  }),
)('a table saved with %s is the same table', async (_, file) => {
  const sheet = await readSheet(Buffer.from(file));
  expect(sheet.table).toEqual((await readString(PLAIN)).table);
  expect(sheet.brokenRows).toEqual([]);
  expect(await readSheet(sheet.bytes, sheet.reading)).toEqual(sheet);
});

describe('the header', () => {
  test.each([
    ['names over text', 'first,last\nAna,Diaz\nBob,Lee\n'],
    ['years over amounts', 'country,2010,2020\nPeru,29,33\nChile,17,19\n'],
    ['dates over amounts', 'place,1/22/20,1/23/20\nPeru,0,1\nChile,2,5\n'],
    ['numbered columns', '0,1,2\n5,1,7\n0,3,2\n'],
    ['an unnamed index', ',size\n0,5\n1,7\n'],
    ['a header that the file repeats', 'a,b\n1,x\n2,y\na,b\n3,x\n'],
    ['names over mostly blank columns', 'id,a,b,c,d\n1,,,,\n2,x,,,\n3,,,,\n'],
  ])('is found in %s', async (_, text) => {
    expect((await readString(text)).reading).toMatchObject({ hasHeader: true, linesBeforeHeader: 0 });
  });

  test.each([
    ['numbers and dates', join(ROWS)],
    ['repeated categories', 'red,small\nblue,large\nred,large\nblue,small\n'],
    ['identifiers', 'AB-101,Ana\nAB-102,Bob\nAC-340,Cy\n'],
  ])('is not made of a first row of %s', async (_, text) => {
    const { table, header } = await readString(text);
    expect(header).toEqual([]);
    expect(table.rowCount).toBe(text.split('\n').length - 1);
    expect(table.columns[1].name).toBe('Column B');
  });
});

test.each([
  ['a sparse row', `${PLAIN}Ed Smith,,,\n`],
  ['a row that was cut short', `${PLAIN}Ed`],
  ['a category called Total', 'group,n\nMale,1\nTotal,3\nMale,2\nTotal,5\n'],
])('%s at the end is data, not a footer', async (_, text) => {
  expect((await readString(text)).footer).toEqual([]);
});

test.each([
  ['decimal commas', '1,5;2,5\n3,25;4\n', ['3,25', '4']],
  ['padding from another dialect', 'a,b;;\n1,x;;\n2,y;;\n', ['2', 'y;;']],
  ['commas in padded quotes', 'id, name\n1, "Lee,Al"\n2, "Ng,Bo"\n', ['2', 'Ng,Bo']],
  ['lists in every row', 'id,tags\n1,a|b|c\n2,d|e|f\n3,a|e|f\n', ['3', 'a|e|f']],
  ['one column of names', 'name\nSmith, Ann\nLee, Bob\n', ['Lee, Bob']],
  ['one column of decimals', 'price\n1,5\n22,75\n', ['22,75']],
  ['one column of phrases', 'full name\nAnn Smith\nBob Lee\n', ['Bob Lee']],
  ['one column of times', 'time\n10:15:00\n11:20:30\n', ['11:20:30']],
])('the delimiter is not misled by %s', async (_, text, lastRow) => {
  expect(dataRows(await readString(text)).at(-1)).toEqual(lastRow);
});

describe('a broken row', () => {
  test.each([
    ['never closed', '1,"big,x\n2,b,y\n3,c,z\n', '"big'],
    ['followed by proper quotes', '1,"big,x\n2,"b",y\n3,c,z\n', '"big'],
    ['closed by an inch mark rows later', '1,"big,x\n2,b,y\n3,c,5"\n', '"big'],
    ['closed in mid-field', '1,"Big" Jim,x\n2,b,y\n3,c,z\n', '"Big" Jim'],
    ['not doubled', '1,"a "big" one, yes",x\n2,b,y\n3,c,z\n', 'a "big" one, yes'],
  ])('with a quote that is %s swallows no other', async (_, text, value) => {
    const rows = dataRows(await readString(`id,note,code\n${text}`));
    expect(rows.map(([id]) => id)).toEqual(['1', '2', '3']);
    expect(rows[0]).toEqual(['1', value, 'x']);
  });

  test('stays in the table, and is listed with its cause', async () => {
    const sheet = await readString('a,b\n1,2,3\n4\n"5,6\n7,8\n');
    expect(sheet.table.rowCount).toBe(4);
    expect(sheet.brokenRows.map(({ row, reason }) => `${row}: ${reason}`)).toEqual([
      '0: 3 fields where the table has 2 columns; its last cell holds the rest',
      '1: 1 field where the table has 2 columns',
      '2: a quote that does not enclose its field, kept as text',
    ]);
  });
});

test('a second row of names is not data', async () => {
  const sheet = await readString(
    `id,n,kg,cm\nAnimal,Litter size,Weight at birth,Length\n${'A1,2,3,4\n'.repeat(3)}`,
  );
  expect([sheet.header[0], sheet.subheader[0][0], sheet.table.rowCount]).toEqual(['id', 'Animal', 3]);
});

test('a first row with a word among its numbers is data, not units', async () => {
  expect((await readString(PLAIN.replace('1234.50', 'lots'))).table.rowCount).toBe(4);
});

test('addresses are the ones that a spreadsheet shows', async () => {
  const sheet = await readString('sep=,\nTitle\n\na,b\n"1\n1",2\n\n3,4\n');
  expect([cellAddress(sheet, 0, 0), cellAddress(sheet, 1, 1)]).toEqual(['A4', 'B6']);
});

test('each guess can be overruled, and the reading is put into words', async () => {
  const options = {
    encoding: 'latin1',
    delimiter: ';',
    linesBeforeHeader: 1,
    hasHeader: false,
    footerLines: 1,
  };
  const sheet = await readString('a,b\nx;é,y\nz;w,v\n', options);
  expect(dataRows(sheet)).toEqual([['x', 'Ã©,y']]);
  expect(describeReading(sheet.reading, sheet.table.rowCount)).toBe(
    '1 row, Windows-1252, semicolons, no header, data from row 2, 1 footer row not checked',
  );
});

test('a second byte that looks like the delimiter does not split a Shift JIS character', async () => {
  const sheet = await readSheet(Buffer.from('a|b\n\x83\x7c|1\n', 'latin1'), { encoding: 'shift_jis' });
  expect(dataRows(sheet)).toEqual([['ポ', '1']]);
});

test('one text is one value, however it is quoted', async () => {
  const { table } = await readString('size,n\n5" nail,1\n"5"" nail",2\nx,3\n"x",4\n');
  expect(table.columns[0].values).toEqual(['5" nail', 'x']);
});

test('a preview holds the first rows of a big file, and a small file has none', async () => {
  const preview = await previewSheet(new Blob([PLAIN, join(ROWS).repeat(30_000)]));
  expect(dataRows(preview).slice(0, 4)).toEqual(ROWS);
  expect(preview.table.rowCount).toBeLessThan(1000);
  expect(await previewSheet(new Blob([PLAIN]))).toBeUndefined();
});

test('a long reading can be abandoned', async () => {
  const bytes = Buffer.from(PLAIN + join(ROWS).repeat(30_000));
  await expect(readSheet(bytes, {}, () => Promise.reject(new Error('Abandoned')))).rejects.toThrow(
    'Abandoned',
  );
});

test('a table of 200 columns with a cell of 32,767 characters is read', async () => {
  const names = Array.from({ length: 200 }, (_, at) => `c${at}`);
  const row = names.map((_, at) => (at === 7 ? 'é '.repeat(16_383) + '.' : String(at)));
  expect(dataRows(await readString(join([names, row])))).toEqual([row]);
});

test.each([
  ['is empty', () => '', /empty/],
  ['holds only blanks', () => ' \n,,\n', /empty/],
  ['is compressed', () => gzipSync(PLAIN), /binary/],
  ['is a PDF', () => '%PDF-1.7\n%\xe2\xe3\n1 0 obj', /PDF/],
  ['is encrypted', () => Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1), /encrypted/],
  ['is a web page', () => '<!DOCTYPE html>\n<title>Not found</title>', /web page/],
  ['is JSON', () => '[{"a": 1, "b": 2}]', /JSON/],
  ['has too many rows', () => 'a\n'.repeat(LIMITS.rows + 2), /1,048,576 rows/],
  ['has too many columns', () => 'a,'.repeat(LIMITS.columns + 1), /16,384 columns/],
  ['has too long a cell', () => `a,b\n1,${'x'.repeat(LIMITS.cellLength + 1)}`, /characters in one cell/],
])('a file that %s is refused, with the cause', async (_, contents, message) => {
  await expect(readSheet(Buffer.from(contents()))).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

test('a file over the size limit is refused before it is loaded', async () => {
  await expect(previewSheet({ size: LIMITS.bytes + 1 } as Blob)).rejects.toThrow('300 MB');
});
