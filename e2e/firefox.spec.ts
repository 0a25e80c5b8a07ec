import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findFirefox } from '../scripts/browser';
import { withFirefox } from './support/firefox';
import { expect, test } from './support/fixtures';
import { ORDERS, ordersWith, WRONG_STATE } from './support/tables';

const STATUS = `document.querySelector('[data-status]')?.dataset.status`;
const CELL = `document.querySelector('[data-address="${WRONG_STATE.address}"]')`;
const EXPORT = `[...document.querySelectorAll('button')].find((button) => button.textContent.includes('Export cleaned sheet'))`;
const DROP = `{
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([${JSON.stringify(ORDERS)}], 'orders.csv'));
  document.querySelector('main').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}`;

test('in Firefox, a dropped file is checked, fixed, kept over a reload and exported', async ({ origin }) => {
  const executable = findFirefox();
  test.skip(!executable, 'Firefox is not on PATH, nor in FIREFOX.');
  await withFirefox(executable!, async (firefox) => {
    const eventually = (expression: string) =>
      expect.poll(() => firefox.evaluate(expression), { timeout: 90_000 });
    await firefox.open(origin);
    await eventually(STATUS).toBe('start');
    await firefox.evaluate(DROP);
    await eventually(STATUS).toBe('done');
    await eventually(`${CELL}?.hasAttribute('data-flagged')`).toBe(true);
    await firefox.click(CELL);
    await eventually(`document.querySelector('[data-attention]') !== null`).toBe(true);
    await firefox.press('a');
    await eventually(`${CELL}?.textContent`).toBe('MA');

    await firefox.open(origin);
    await eventually(STATUS).toBe('done');
    await firefox.click(EXPORT);
    const exported = () => readFile(join(firefox.downloads, 'orders-cleaned.csv'), 'utf8').catch(() => '');
    await expect.poll(exported).toBe(ordersWith(WRONG_STATE));
    expect(firefox.errors).toEqual([]);
  });
});
