import { App } from './support/app';
import { expect, test } from './support/fixtures';
import { FORMULA_ERROR, ORDERS, ordersWith, TINY, TYPOS, WRONG_STATE } from './support/tables';

async function accept(app: App, { address, right }: typeof WRONG_STATE) {
  await app.cell(address).click();
  await app.press('a');
  await expect(app.cell(address)).toHaveText(right);
}

test('a reload returns to the same findings, decisions, history and place, with no training', async ({
  orders,
  page,
}) => {
  await accept(orders, WRONG_STATE);
  await page.getByRole('columnheader', { name: /Order ID/ }).click();
  await orders.goToRow(FORMULA_ERROR.number);
  await orders.edit(FORMULA_ERROR.address, FORMULA_ERROR.right);
  const account = await orders.account.innerText();
  await page.addInitScript(() => {
    const watch = () => document.querySelector('progress') && Object.assign(window, { trained: true });
    new MutationObserver(watch).observe(document, { childList: true, subtree: true });
  });
  await page.reload();
  await orders.reaches('done');
  await expect(orders.account).toHaveText(account);
  await expect(orders.selected).toHaveAttribute('data-address', FORMULA_ERROR.address);
  await expect(orders.selected).toBeInViewport();
  await expect(page.getByRole('img', { name: 'Ascending' })).toBeAttached();
  await expect(page.locator('[data-attention]').first()).toBeAttached();
  expect(await page.evaluate(() => 'trained' in window)).toBe(false);
  await orders.press('ControlOrMeta+z', 'ControlOrMeta+z');
  expect(await orders.exportText()).toBe(ORDERS);
});

test('a tab killed in mid-review loses nothing', async ({ orders, page, context, origin }) => {
  await accept(orders, WRONG_STATE);
  await accept(orders, TYPOS[0]);
  const session = await context.newCDPSession(page);
  session.send('Page.crash').catch(() => {});
  await page.waitForEvent('crash');
  await page.close();

  const reopened = new App(await context.newPage());
  await reopened.page.goto(origin);
  await reopened.reaches('done');
  expect(await reopened.exportText()).toBe(ordersWith(WRONG_STATE, TYPOS[0]));
});

test('a new file leaves the open review on the start screen, until it is forgotten', async ({
  orders,
  page,
}) => {
  await accept(orders, WRONG_STATE);
  await orders.check('tiny.csv', TINY);
  await orders.goHome();
  await expect(page.getByRole('main')).toContainText('kept in this browser');
  await orders.button(/^orders.csv/).click();
  await orders.reaches('done');
  expect(await orders.exportText()).toBe(ordersWith(WRONG_STATE));

  await orders.goHome();
  await orders.button('Forget tiny.csv').click();
  await orders.dialog.getByRole('button', { name: 'Forget' }).click();
  await expect(page.getByRole('listitem')).toHaveText([/orders.csv.*1 changed/]);
  await orders.button('Forget all').click();
  await orders.dialog.getByRole('button', { name: 'Forget all' }).click();
  await expect(page.getByRole('listitem')).toHaveCount(0);
});

test('a downloaded review reopens in another browser, with its history', async ({
  orders,
  browser,
  origin,
}) => {
  await accept(orders, WRONG_STATE);
  const { name, bytes } = await orders.download('This review');
  const elsewhere = new App(await browser.newPage());
  await elsewhere.page.goto(origin);
  await elsewhere.check(name, bytes);
  expect(await elsewhere.exportText()).toBe(ordersWith(WRONG_STATE));
  await elsewhere.button(/^Undo: Accepted/).click();
  expect(await elsewhere.exportText()).toBe(ORDERS);
  await elsewhere.page.close();
});

test('two tabs cannot overwrite each other', async ({ orders, page, context, origin }) => {
  const second = new App(await context.newPage());
  await second.page.goto(origin);
  await second.reaches('done');
  await accept(orders, WRONG_STATE);
  await accept(second, TYPOS[0]);
  await expect(second.page.getByRole('alert')).toContainText('another tab');
  await page.reload();
  await second.page.reload();
  await Promise.all([orders.reaches('done'), second.reaches('done')]);
  expect(await orders.exportText()).toBe(ordersWith(WRONG_STATE));
  expect(await second.exportText()).toBe(ordersWith(TYPOS[0]));
});

test('persistent storage is asked for', async ({ app, page }) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => Boolean(Object.assign(window, { asked: true }));
  });
  await app.check('tiny.csv', TINY);
  expect(await page.evaluate(() => 'asked' in window)).toBe(true);
});

test('full storage is said at once, work goes on, and leaving asks first', async ({ app, page }) => {
  await app.check('tiny.csv', TINY);
  await (
    await app.worker()
  ).evaluate(() => {
    IDBObjectStore.prototype.put = IDBObjectStore.prototype.add = () => {
      throw new DOMException('as the test asked', 'QuotaExceededError');
    };
  });
  await app.edit('B2', 'Salem');
  await expect(page.getByRole('alert')).toContainText(/full/i);
  await app.choose('other.csv', TINY.replace('12', '13'));
  await expect(app.dialog).toContainText('Leave this review?');
  await app.button('Cancel').click();
  expect(await app.exportText()).toBe(TINY.replace('Boston', 'Salem'));
});

test('unavailable storage is said at once, and work goes on', async ({ app, page, context }) => {
  await context.route('**/assets/worker-*.js', async (route) => {
    const response = await route.fetch();
    const refuse = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };";
    await route.fulfill({ response, body: refuse + (await response.text()) });
  });
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('storage is unavailable');
  await app.check('tiny.csv', TINY);
  await app.edit('B2', 'Salem');
  expect(await app.exportText()).toBe(TINY.replace('Boston', 'Salem'));
});
