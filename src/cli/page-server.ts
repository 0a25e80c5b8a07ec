// Serves the files of one folder and nothing outside it, each under the content security policy.
import { readFile, realpath } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { extname, join, sep } from 'node:path';
import { CONTENT_SECURITY_POLICY } from '../content-security-policy';

const PLAIN_TEXT = 'text/plain; charset=utf-8';
const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
  '.txt': PLAIN_TEXT,
  '.md': PLAIN_TEXT,
};

export function createPageServer(folder: string): Server {
  return createServer(async (request, response) => {
    const send = (status: number, type: string, body: string | Uint8Array): void => {
      response.writeHead(status, {
        'Content-Type': type,
        'Content-Length': Buffer.byteLength(body),
        // Only a header can forbid framing.
        'Content-Security-Policy': `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`,
        'X-Content-Type-Options': 'nosniff',
        'Cache-Control': 'no-cache',
        Allow: 'GET, HEAD',
      });
      response.end(body);
    };
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return send(405, PLAIN_TEXT, 'Method not allowed');
    try {
      const path = await locate(folder, request.url!);
      send(200, MEDIA_TYPES[extname(path)] ?? 'application/octet-stream', await readFile(path));
    } catch {
      send(404, PLAIN_TEXT, 'Not found');
    }
  });
}

/** Throws unless the address names a file that lies in the folder once every link is followed. */
async function locate(folder: string, address: string): Promise<string> {
  const name = decodeURIComponent(address.split('?')[0]).replace(/\/$/, '/index.html');
  const [root, path] = await Promise.all([realpath(folder), realpath(join(folder, name))]);
  if (!path.startsWith(root + sep)) throw new Error('Outside the folder');
  return path;
}
