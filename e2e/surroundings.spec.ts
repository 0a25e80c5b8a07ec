import { expect, test } from './support/fixtures';
import { ORDERS } from './support/tables';

const SMALL = 'City,State\nReno,NV\nBend,OR\nYuma,AZ\n';

test('a garbled encoding is one question, which outlasts a reload', async ({ app, page }) => {
  const names = Buffer.from('id,name\n1,Müller\n2,García\n3,Zoë\n');
  await app.check('names.csv', Buffer.concat([names, Buffer.from('4,Jos\xe9\n5,Lee\n', 'latin1')]));
  await page.reload();
  await expect(app.dialog).toContainText('seems to be UTF-8');
  await app.button('Read as UTF-8').click();
  await expect(app.cell('B2')).toHaveText('Müller');
  await expect(page.locator('[data-flagged]')).toHaveAttribute('data-address', 'B5');
  await expect(app.dialog).toHaveCount(0);
});

test('one pasted column stays one column', async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-write']);
  await page.evaluate(() => navigator.clipboard.writeText('Seattle, WA\nAustin, TX\nReno, NV\n'));
  await app.press('ControlOrMeta+v');
  await expect(app.cell('A3')).toHaveText('Reno, NV');
});

test('Excel’s lock file is refused', async ({ app, page }) => {
  await app.choose('~$orders.xlsx', 'Ana');
  await expect(page.getByRole('alert')).toContainText('lock file');
});

test('a download that hangs can be stopped, and tried again', async ({ app, page, context }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await context.route('**/fasttext.bin', async (route) => released.then(() => route.continue()));
  await page.reload();
  await app.choose('orders.csv', ORDERS);
  await app.button('Stop').click();
  await expect(page.getByRole('alert')).toContainText('download');
  release();
  await app.button('Try again').click();
  await app.reaches('done');
});

for (const isKept of [false, true]) {
  test(`where the browser ${isKept ? 'keeps' : 'may clear'} its storage, the page ${isKept ? 'is quiet' : 'says so'}`, async ({
    app,
    page,
  }) => {
    await page.addInitScript((answer) => {
      navigator.storage.persist = navigator.storage.persisted = async () => answer;
    }, isKept);
    await page.reload();
    await app.check('towns.csv', SMALL);
    await app.edit('A2', 'Elko');
    await expect(app.button('Saved here for now')).toHaveCount(Number(!isKept));
    if (isKept) return;
    await app.button('Saved here for now').click();
    expect((await app.downloadBy(app.button('Download the review'))).name).toBe('towns.oddcell');
  });
}

test('a copy starts within the gesture, as Safari demands', async ({ app, page }) => {
  await app.check('towns.csv', SMALL);
  await app.cell('A3').click();
  const copied = await app.button('Copy the cell').evaluate(async (button: HTMLElement) => {
    const items: ClipboardItem[] = [];
    navigator.clipboard.write = async (given) => void items.push(...given);
    button.click();
    return (await items[0].getType('text/plain')).text();
  });
  expect(copied).toBe('Bend');
  await expect(page.getByRole('contentinfo')).toContainText('Copied');
});
