import { parse } from 'csv-parse/sync';
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { generateSample, sampleCsv } from '../sample/sample';

const MAIN = fileURLToPath(new URL('main.ts', import.meta.url));
const HEADER = 'row,column,name,value,action,suggestion,score,kind,reason\n';
const folder = mkdtempSync(join(tmpdir(), 'oddcell-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

function oddcell(args, input = '') {
  return spawnSync(process.execPath, ['--import', 'tsx', MAIN, ...args], { input, encoding: 'utf8' });
}

const SMALL = file('small.csv', 'Sizes\r\nname;size\r\nAna;1\r\nBbo;"2"\r\nCy\r\nTotal;3\r\n');

test('read prints how the file was understood, and every row as it stands', () => {
  expect(JSON.parse(oddcell(['read', SMALL]).stdout)).toMatchObject({
    encoding: 'utf-8',
    delimiter: ';',
    linesBeforeHeader: 1,
    footerLines: 1,
    brokenRows: [{ row: 3 }],
    rows: [['name', 'size'], ['Ana', '1'], ['Bbo', '2'], ['Cy'], ['Total', '3']],
  });
});

test('read takes standard input, and options that overrule its guesses', () => {
  const { stdout } = oddcell(['read', '-', '--delimiter', 'tab', '--no-header'], 'a,b\tc\n');
  expect(JSON.parse(stdout)).toMatchObject({ hasHeader: false, rows: [['a,b', 'c']] });
});

describe('apply', () => {
  test('replaces a file in place, keeps its permissions and leaves nothing behind', () => {
    const path = file('private.csv', readFileSync(SMALL));
    chmodSync(path, 0o600);
    const findings = file(
      'fix.csv',
      `${HEADER}2,1,name,Bbo,replace,Bob,0.9,typo,\n1,,,,drop-row,,0.9,duplicate,\n`,
    );
    expect(oddcell(['apply', path, findings, '-o', path]).status).toBe(0);
    expect(readFileSync(path, 'utf8')).toBe('Sizes\r\nname;size\r\nBob;"2"\r\nCy\r\nTotal;3\r\n');
    expect(statSync(path).mode & 0o777).toBe(0o600);
    expect(readdirSync(folder).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  test('changes nothing if a cell does not hold the value of its finding', () => {
    const output = file('out.csv', 'untouched');
    const { status, stderr } = oddcell(
      ['apply', SMALL, '-', '-o', output],
      `${HEADER}1,1,name,Bbo,clear,,1,typo,\n`,
    );
    expect([status, readFileSync(output, 'utf8')]).toEqual([2, 'untouched']);
    expect(stderr).toContain('row 1, column 1 holds "Ana", not "Bbo"');
  });
});

describe('check', () => {
  const sample = generateSample({ rowCount: 300 });
  const dirty = file('dirty.csv', sampleCsv(sample.header, sample.dirty));
  const wrongCells = (rows) =>
    rows.flatMap((row, at) => row.filter((text, column) => text !== sample.clean[at][column])).length;

  const profile = join(folder, 'orders.oddcell-profile');
  let first;
  beforeAll(() => {
    first = oddcell(['check', dirty, '--seed', '2', '--fixes', 'all', '--save-profile', profile]);
  });

  test('prints findings that apply turns into a cleaner file', () => {
    const { status, stdout, stderr } = first;
    expect([status, stdout.split('\n')[0]]).toEqual([0, `${HEADER.trim()},cell`]);
    expect(stderr).toContain('Training');
    const cleaned = oddcell(['apply', dirty, '-'], stdout.replaceAll(',drop-row,', ',none,')).stdout;
    expect(wrongCells(parse(cleaned).slice(1))).toBeLessThan(0.7 * wrongCells(sample.dirty));
  });

  test('uses a saved profile with no training', () => {
    const { status, stdout, stderr } = oddcell(['check', dirty, '--profile', profile]);
    expect(status).toBe(0);
    expect(stderr).not.toContain('Training');
    const actions = (csv) => parse(csv).filter((line) => line[4] === 'replace').length;
    expect(actions(stdout)).toBeLessThan(actions(first.stdout));
    const places = (csv) => parse(csv).map(([row, column]) => `${row},${column}`);
    const again = places(first.stdout).filter((place) => places(stdout).includes(place));
    expect(again.length).toBeGreaterThan(0.9 * places(first.stdout).length);
  });

  test('exits with 1 when there are more findings than --fail-above allows, and still prints them', () => {
    const path = file('error.csv', 'a,b\nx,1\ny,#REF!\nz,3\n');
    const { status, stdout } = oddcell(['check', path, '--fail-above', '0']);
    expect([status, parse(stdout).length]).toEqual([1, 2]);
    expect(oddcell(['check', path, '--fail-above', '1']).status).toBe(0);
  });
});

test.each([
  ['no command', [], 'Name a command'],
  ['an unknown option', ['read', SMALL, '--fast'], "Unknown option '--fast'"],
  ['a missing argument', ['apply', SMALL], 'FINDINGS is missing'],
  ['a bad number', ['serve', '--port', '80x'], '--port takes a whole number'],
  ['an unknown sort of fix', ['check', SMALL, '--fixes', 'some'], '--fixes takes safe or all'],
  ['a profile that is not one', ['check', SMALL, '--profile', SMALL], 'not an Oddcell profile'],
  ['a missing file', ['read', 'nowhere.csv'], 'nowhere.csv: no such file'],
  ['an unknown encoding', ['read', SMALL, '--encoding', 'ebcdic'], 'Unknown encoding'],
  ['an output that is the findings file', ['apply', '-', SMALL, '-o', SMALL], 'would overwrite an input'],
  [
    'a trusted file with other columns',
    ['check', SMALL, '--trusted', file('other.csv', 'name,n\nA,1')],
    '“size”',
  ],
])('%s gives one line and exit status 2', (_, args, message) => {
  const { status, stdout, stderr } = oddcell(args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^oddcell: .*\n$/);
  expect(stderr).toContain(message);
});
