#!/usr/bin/env node
// The `oddcell` command. A fault of any kind ends as one line on stderr and exit status 2.
import { version } from '../../package.json';
import { InputError } from '../input-error';
import { HELP } from './help';
import { print, tell } from './terminal';

/** Each is loaded when it is named, so that only `check` waits for TensorFlow.js. */
const COMMANDS = new Map<string, () => Promise<(args: string[]) => Promise<void>>>([
  ['serve', async () => (await import('./serve')).serve],
  ['check', async () => (await import('./check')).check],
  ['apply', async () => (await import('./apply')).apply],
  ['read', async () => (await import('./read')).read],
]);

async function main(words: string[]): Promise<void> {
  const [name, ...args] = words;
  if (name === 'help' || words.includes('--help') || words.includes('-h')) return print(`${HELP}\n`);
  if (name === '--version' || name === '-v') return print(`${version}\n`);
  const load = COMMANDS.get(name);
  if (!load) {
    const fault = name === undefined ? 'Name a command' : `Unknown command “${name}”. Choose one`;
    throw new InputError(`${fault}: ${[...COMMANDS.keys()].join(', ')}. See oddcell --help.`);
  }
  const command = await load();
  await command(args);
}

function fail(error: unknown): never {
  const message = error instanceof Error ? error.message : String(error);
  tell(`oddcell: ${error instanceof InputError ? message : `Failed: ${message}`}`);
  process.exit(2);
}

// `print` reports its own faults. Where nobody reads the messages any more, the result is still wanted.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
main(process.argv.slice(2)).catch(fail);
