// Drives an ordinary Firefox over WebDriver BiDi. Playwright drives only a build of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import WebSocket from 'ws';

export interface Firefox {
  downloads: string;
  /** Uncaught errors of the page. */
  errors: string[];
  open(url: string): Promise<void>;
  /** The value of an expression in the page, where that is a text, a number or a truth value. */
  evaluate(expression: string): Promise<unknown>;
  /** With the mouse, on the element that the expression gives. */
  click(element: string): Promise<void>;
  press(key: string): Promise<void>;
}

export async function withFirefox(executable: string, work: (firefox: Firefox) => Promise<void>) {
  const profile = await mkdtemp(join(tmpdir(), 'oddcell-'));
  const downloads = join(profile, 'downloads');
  const preferences = {
    'browser.download.folderList': 2,
    'browser.download.dir': downloads,
  };
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${pair.map((item) => JSON.stringify(item))});\n`,
  );
  await writeFile(join(profile, 'user.js'), lines.join(''));
  const args = ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port', '0'];
  const browser = spawn(executable, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(browser, 'exit');
  try {
    await work({ downloads, ...(await connect(await addressIn(browser.stderr))) });
  } finally {
    browser.kill();
    await exited;
    await rm(profile, { recursive: true, maxRetries: 5 });
  }
}

async function addressIn(messages: NodeJS.ReadableStream) {
  for await (const line of createInterface(messages)) {
    const address = /ws:\/\/\S+/.exec(line)?.[0];
    if (!address) continue;
    setImmediate(() => messages.resume());
    return address;
  }
  throw new Error('Firefox did not start.');
}

async function connect(address: string): Promise<Omit<Firefox, 'downloads'>> {
  const socket = new WebSocket(`${address}/session`);
  await once(socket, 'open');
  const errors: string[] = [];
  socket.on('message', (data) => {
    const message = JSON.parse(String(data));
    if (message.id) socket.emit(`answer ${message.id}`, message);
    else if (message.params.type === 'javascript') errors.push(message.params.text);
  });
  let lastId = 0;
  const send = async (method: string, params: object) => {
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    const [answer] = await once(socket, `answer ${lastId}`);
    if (answer.error) throw new Error(`${method}: ${answer.message}`);
    return answer.result;
  };

  await send('session.new', { capabilities: {} });
  await send('session.subscribe', { events: ['log.entryAdded'] });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  await send('browsingContext.setViewport', { context, viewport: { width: 1280, height: 720 } });
  const run = async (expression: string) => {
    const { result, exceptionDetails } = await send('script.evaluate', {
      expression,
      target: { context },
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result;
  };
  const act = (type: string, actions: object[]) =>
    send('input.performActions', { context, actions: [{ type, id: type, actions }] });
  return {
    errors,
    open: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    evaluate: async (expression) => (await run(expression)).value,
    async click(element) {
      const origin = { type: 'element', element: await run(element) };
      const presses = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      await act('pointer', [{ type: 'pointerMove', x: 0, y: 0, origin }, ...presses]);
    },
    press: (value) =>
      act(
        'key',
        ['keyDown', 'keyUp'].map((type) => ({ type, value })),
      ),
  };
}
