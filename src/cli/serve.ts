// `oddcell serve`: the built page, for this machine alone.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { InputError } from '../input-error';
import { parseCommand, wholeNumber } from './arguments';
import { DEFAULT_PORT } from './default-port';
import { PAGE_FOLDER } from './folders';
import { createPageServer } from './page-server';
import { print } from './terminal';

const HOST = '127.0.0.1';

export async function serve(args: string[]): Promise<void> {
  const { values } = parseCommand('serve', args, { port: { type: 'string' } });
  const port = wholeNumber('port', values.port, 65_535) ?? DEFAULT_PORT;
  if (!existsSync(join(PAGE_FOLDER, 'index.html')))
    throw new InputError('The page is not built. Run npm run build.');
  const server = createPageServer(PAGE_FOLDER).listen(port, HOST);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE') throw new InputError(`Cannot listen on port ${port} (${error.code}).`);
    throw new InputError(
      `Port ${port} is already in use, perhaps by Oddcell. --port N chooses another, but saved reviews stay with their port.`,
    );
  });
  await print(`Oddcell is at http://${HOST}:${(server.address() as AddressInfo).port}/ (Ctrl+C stops it)\n`);
}
