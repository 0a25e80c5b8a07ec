#!/usr/bin/env node
// The `oddcell` command. A fault of any kind ends as one line on stderr and exit status 2.
import { version } from '../../package.json';
import { InputError } from '../input-error';
import { HELP } from './help';
import { tell } from './terminal';

/** Each is loaded when it is named, so that only `check` waits for TensorFlow.js. */
const COMMANDS = new Map<string, () => Promise<(args: string[]) => Promise<void>>>([
  ['serve', async () => (await import('./serve')).serve],
  ['check', async () => (await import('./check')).check],
  ['apply', async () => (await import('./apply')).apply],
  ['read', async () => (await import('./read')).read],
]);

async function main(words: string[]): Promise<void> {
  const [name, ...args] = words;
  if (name === 'help' || words.includes('--help') || words.includes('-h')) return console.log(HELP);
  if (name === '--version' || name === '-v') return console.log(version);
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

// A reader such as `head` may close the pipe once it has seen enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  error.code === 'EPIPE' ? process.exit() : fail(error),
);
main(process.argv.slice(2)).catch(fail);
