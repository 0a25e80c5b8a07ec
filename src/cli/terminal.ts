// Standard output carries the result alone. Everything said to the user goes to standard error.
import { fstatSync, writeFileSync } from 'node:fs';
import { withFile } from './files';

/** Every control character but a tab and a line end. A terminal would obey it. */
const CONTROL = /(?![\t\n]|\r\n)\p{Cc}/gu;

/** Says one line. Text from a file cannot move the cursor or start another. */
export function tell(line: string): void {
  process.stderr.write(`${line.replace(/\p{Cc}+/gu, ' ')}\n`);
}

/** Resolves once all of it is written, and otherwise rejects. On a terminal, a text's control characters are spelt out. */
export function print(output: string | Uint8Array): Promise<void> {
  const { stdout } = process;
  return withFile('standard output', () => {
    // Node's stream writes to a file once, and takes no notice where only a part of it went.
    if (fstatSync(stdout.fd).isFile()) return writeFileSync(stdout.fd, output);
    return new Promise<void>((resolve, reject) => {
      stdout.write(
        stdout.isTTY && typeof output === 'string' ? inert(output) : output,
        (error?: NodeJS.ErrnoException | null) => {
          // A reader such as `head` may close the pipe once it has seen enough.
          if (error?.code === 'EPIPE') process.exit();
          else if (error) reject(error);
          else resolve();
        },
      );
    });
  });
}

function inert(text: string): string {
  return text.replace(CONTROL, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
