// `oddcell check`: a file's findings, as CSV.
import { checkTable } from '../pipeline/check';
import { findingLines, findingsCsv } from '../pipeline/findings-file';
import { counted, describeReading } from '../table/dialects';
import { matchTrusted } from '../table/match-trusted';
import type { Sheet } from '../table/sheet';
import type { Table } from '../table/table';
import { parseCommand, READ_OPTIONS, readOptionsFrom, wholeNumber } from './arguments';
import { loadSheet, withFile } from './files';
import { Progress } from './progress';
import { nodeRuntime } from './runtime';
import { print, tell } from './terminal';

const MOST_BROKEN_ROWS_TOLD = 10;

export async function check(args: string[]): Promise<void> {
  const { values, positionals } = parseCommand('check FILE', args, {
    ...READ_OPTIONS,
    trusted: { type: 'string' },
    seed: { type: 'string' },
    'fail-above': { type: 'string' },
    timings: { type: 'boolean' },
  });
  const [path] = positionals;
  const seed = wholeNumber('seed', values.seed, 2 ** 32 - 1);
  const mostAllowed = wholeNumber('fail-above', values['fail-above']) ?? Infinity;
  const progress = new Progress();
  const sheet = await progress.time('read', () => loadSheet(path, readOptionsFrom(values)));
  const { table } = sheet;
  const trusted = values.trusted === undefined ? undefined : await loadTrusted(values.trusted, table);
  tellReading(path, sheet);

  const { findings, device } = await checkTable(table, {
    runtime: nodeRuntime(),
    trusted,
    seed,
    onEvent: progress.onEvent,
    earlyFindings: false,
  });
  const count = findingLines(table, findings).length;
  if (count > mostAllowed) process.exitCode = 1;
  await progress.time('export', () => print(findingsCsv(table, findings)));
  findings.notes.forEach(tell);
  tell(`${counted(count, 'finding')}${count > mostAllowed ? `, more than the ${mostAllowed} allowed` : ''}.`);
  if (values.timings) {
    tell(
      JSON.stringify({ device, seconds: progress.seconds, peakBytes: 1024 * process.resourceUsage().maxRSS }),
    );
  }
}

async function loadTrusted(path: string, table: Table): Promise<Table> {
  const trusted = await loadSheet(path);
  return withFile(path, () => matchTrusted(table, trusted.table));
}

function tellReading(path: string, { reading, table, brokenRows, rowNumbers }: Sheet): void {
  tell(`${path}: ${describeReading(reading, table.rowCount)}`);
  for (const { row, reason } of brokenRows.slice(0, MOST_BROKEN_ROWS_TOLD)) {
    tell(`Row ${rowNumbers[row]} of the file has ${reason}.`);
  }
  const untold = brokenRows.length - MOST_BROKEN_ROWS_TOLD;
  if (untold > 0) tell(`oddcell read lists ${counted(untold, 'more broken row')}.`);
}
