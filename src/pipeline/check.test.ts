import { expect, test } from 'vitest';
import { nodeRuntime } from '../cli/runtime';
import { FLAG_SCORE } from '../detect/findings';
import { generateSample } from '../sample/sample';
import { tableFromRows } from '../table/table';
import { checkTable } from './check';

const runtime = nodeRuntime();
const { header, dirty, errors } = generateSample({ rowCount: 500, errorRate: 0.1 });
const table = tableFromRows(header, dirty);

function f1({ cells }) {
  const flags = cells.filter(({ score }) => score >= FLAG_SCORE);
  const right = flags.filter((flag) =>
    errors.some(({ row, column }) => row === flag.row && column === flag.column),
  );
  return (2 * right.length) / (flags.length + errors.length);
}

test('findings come in stages, plain faults before training, and a saved network repeats them', async () => {
  const events = [];
  const { findings, network } = await checkTable(table, { runtime, onEvent: (event) => events.push(event) });
  expect(events[0].findings.cells.map(({ kind }) => kind)).toContain('error-value');
  expect(events.findLastIndex(({ type }) => type === 'findings')).toBeLessThan(
    events.findIndex(({ stage }) => stage === 'train'),
  );
  expect(f1(findings)).toBeGreaterThan(0.9);

  const stages = [];
  const again = await checkTable(table, { runtime, network, onEvent: ({ stage }) => stages.push(stage) });
  expect(stages).not.toContain('train');
  expect(again.findings.cells).toEqual(findings.cells);
});

test('the network can learn from a trusted file instead', async () => {
  const trusted = tableFromRows(header, generateSample({ rowCount: 1000 }).clean.slice(500));
  expect(f1((await checkTable(table, { runtime, trusted })).findings)).toBeGreaterThan(0.9);
});

test('an abandoned check rejects', async () => {
  const abandon = new AbortController();
  const check = checkTable(table, { runtime, signal: abandon.signal, onEvent: () => abandon.abort() });
  await expect(check).rejects.toMatchObject({ name: 'AbortError' });
});
