import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { CONTENT_SECURITY_POLICY } from '../content-security-policy';
import { createPageServer } from './page-server';

const folder = mkdtempSync(join(tmpdir(), 'oddcell-'));
const page = join(folder, 'page');
mkdirSync(page);
for (const name of ['page/index.html', 'page/worker.js', 'page-notes.txt'])
  writeFileSync(join(folder, name), name);
symlinkSync(join(folder, 'page-notes.txt'), join(page, 'link.txt'));
const server = createPageServer(page).listen(0, '127.0.0.1');
await once(server, 'listening');
const { port } = server.address();
afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

/** Unlike `fetch`, it sends the path as it is written. */
async function send(path, method = 'GET') {
  const [response] = await once(request({ host: '127.0.0.1', port, path, method }).end(), 'response');
  return {
    status: response.statusCode,
    headers: response.headers,
    body: (await response.toArray()).join(''),
  };
}

test('the page and its files are served with their types', async () => {
  expect(await send('/?from=bookmark')).toMatchObject({ status: 200, body: 'page/index.html' });
  expect((await send('/worker.js')).headers['content-type']).toContain('text/javascript');
});

test.each(['/', '/worker.js', '/missing'])(
  'the response to %s carries the content security policy',
  async (path) => {
    expect((await send(path)).headers['content-security-policy']).toContain(CONTENT_SECURITY_POLICY);
  },
);

test.each(['/../page-notes.txt', '/%2e%2e%2fpage-notes.txt', '/link.txt', '/%00', '/%zz'])(
  'nothing outside the build is served for %s',
  async (path) => {
    expect(await send(path)).toMatchObject({ status: 404, body: 'Not found' });
  },
);

test('nothing can be sent to the server', async () => {
  expect((await send('/', 'POST')).status).toBe(405);
});

test('serve fails, and takes no other port, if its port is in use', async () => {
  vi.doMock('./folders', () => ({ PAGE_FOLDER: page }));
  const { serve } = await import('./serve');
  await expect(serve(['--port', String(port)])).rejects.toThrow(`Port ${port} is already in use`);
});
