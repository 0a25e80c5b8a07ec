// Standard output carries the result alone. Everything said to the user goes to standard error.
import { once } from 'node:events';

/** Says one line. Text from a file cannot move the cursor or start another. */
export function tell(line: string): void {
  process.stderr.write(`${line.replace(/\p{Cc}+/gu, ' ')}\n`);
}

export async function print(output: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(output)) await once(process.stdout, 'drain');
}
