// `oddcell check`: a file's findings, as CSV.
import { basename } from 'node:path';
import { counted } from '../format-count';
import { InputError } from '../input-error';
import { findingLines, findingsCsv } from '../pipeline/findings-file';
import { checkWithProfile, readWithProfile } from '../pipeline/with-profile';
import { makeProfile } from '../review/profile/make';
import { packProfile, unpackProfile, type Profile } from '../review/profile/profile';
import { createReview } from '../review/review';
import { describeReading } from '../table/dialects';
import { readTrustedFor } from '../table/match-trusted';
import type { ReadOptions, Sheet } from '../table/sheet';
import type { Table } from '../table/table';
import { parseCommand, READ_OPTIONS, readOptionsFrom, wholeNumber } from './arguments';
import { loadBytes, loadSheet, nameOf, undoubted, withFile } from './files';
import { Progress } from './progress';
import { nodeRuntime } from './runtime';
import { checkOutput, saveAtomically } from './save';
import { startHelpers } from './start-helpers';
import { print, tell } from './terminal';

const MOST_BROKEN_ROWS_TOLD = 10;

export async function check(args: string[]): Promise<void> {
  const { values, positionals } = parseCommand('check FILE', args, {
    ...READ_OPTIONS,
    trusted: { type: 'string' },
    fixes: { type: 'string', default: 'safe' },
    seed: { type: 'string' },
    profile: { type: 'string' },
    'save-profile': { type: 'string' },
    'fail-above': { type: 'string' },
    timings: { type: 'boolean' },
  });
  const [path] = positionals;
  const { fixes } = values;
  if (fixes !== 'safe' && fixes !== 'all') throw new InputError(`--fixes takes safe or all, not “${fixes}”.`);
  const seed = wholeNumber('seed', values.seed, 2 ** 32 - 1);
  const mostAllowed = wholeNumber('fail-above', values['fail-above']) ?? Infinity;
  const progress = new Progress();
  const profilePath = values['save-profile'];
  if (profilePath !== undefined) await checkOutput(profilePath, [path, values.trusted]);
  const profile = values.profile === undefined ? undefined : await loadProfile(values.profile);
  const { sheet, options } = await progress.time('read', () =>
    loadTable(path, readOptionsFrom(values), profile),
  );
  const { table } = sheet;
  const trusted = values.trusted === undefined ? undefined : await loadTrusted(values.trusted, sheet);
  tellReading(path, sheet);

  const { findings, network, device } = await checkWithProfile(table, profile, {
    runtime: { ...nodeRuntime(), helpers: startHelpers },
    trusted,
    seed,
    onEvent: progress.onEvent,
    earlyFindings: false,
  });
  if (profilePath !== undefined) {
    await progress.time('save', async () => {
      const review = createReview({ ...sheet, findings });
      const packed = await packProfile(
        makeProfile(review, { name: basename(path), options, network, earlier: profile }),
      );
      await saveAtomically(profilePath, new Uint8Array(await packed.arrayBuffer()));
    });
    tell(`Wrote the profile ${profilePath}. It holds values from the table.`);
  }
  const lines = findingLines(table, findings, { fixes });
  const count = lines.length;
  if (count > mostAllowed) process.exitCode = 1;
  await progress.time('export', () => print(findingsCsv(sheet, findings, { fixes })));
  findings.notes.forEach(tell);
  tell(`${counted(count, 'finding')}${count > mostAllowed ? `, more than the ${mostAllowed} allowed` : ''}.`);
  const actions = countActions(lines);
  const withheld = countActions(findingLines(table, findings, { fixes: 'all' })) - actions;
  if (withheld > 0) {
    tell(
      `Safe to apply: ${actions}. To check first: ${withheld}, with the action none unless you give --fixes all.`,
    );
  }
  if (values.timings) {
    tell(
      JSON.stringify({ device, seconds: progress.seconds, peakBytes: 1024 * process.resourceUsage().maxRSS }),
    );
  }
}

function countActions(lines: { action: string }[]): number {
  return lines.filter(({ action }) => action !== 'none').length;
}

function loadProfile(path: string): Promise<Profile> {
  return withFile(path, async () => unpackProfile(new Blob([(await loadBytes(path)) as BlobPart])));
}

async function loadTable(
  path: string,
  options: ReadOptions,
  profile?: Profile,
): Promise<{ sheet: Sheet; options: ReadOptions }> {
  if (!profile) return { sheet: await loadSheet(path, options), options };
  return withFile(path, async () => {
    const read = await readWithProfile(await loadBytes(path), profile, options);
    return { ...read, sheet: undoubted(read.sheet) };
  });
}

function loadTrusted(path: string, sheet: Sheet): Promise<Table> {
  return withFile(path, async () => readTrustedFor(sheet, await loadBytes(path)));
}

function tellReading(path: string, { reading, table, brokenRows, rowNumbers }: Sheet): void {
  tell(`${nameOf(path)}: ${describeReading(reading, table.rowCount)}`);
  const others = reading.sheets?.filter((name) => name !== reading.sheet) ?? [];
  if (others.length > 0) tell(`Check its other sheets with --sheet: ${others.join(', ')}.`);
  for (const { row, reason } of brokenRows.slice(0, MOST_BROKEN_ROWS_TOLD)) {
    tell(`Row ${rowNumbers[row]} of the file has ${reason}.`);
  }
  const untold = brokenRows.length - MOST_BROKEN_ROWS_TOLD;
  if (untold > 0) tell(`oddcell read lists ${counted(untold, 'more broken row')}.`);
}
