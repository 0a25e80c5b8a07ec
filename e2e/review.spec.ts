import { parse } from 'csv-parse/sync';
import { expect, test } from './support/fixtures';
import { SHOPS, shopsReview } from './support/shops';
import {
  csvOf,
  DUPLICATE_NUMBER,
  HIDDEN_SPACE,
  ORDERS,
  ordersWith,
  TINY,
  TYPOS,
  WRONG_STATE,
} from './support/tables';

test('the overview counts by column and kind, and an ignored column has no flags', async ({
  orders,
  page,
}) => {
  await expect(orders.overview).toContainText(/\d+ cells in \d+ groups/);
  await expect(page.getByRole('columnheader', { name: /City/ })).toContainText('3');
  await expect(page.getByRole('img', { name: 'Where the flags are' }).locator('path')).toHaveAttribute(
    'd',
    /M0/,
  );
  await orders.overview.getByRole('button', { name: 'Columns' }).click();
  const city = orders.overview.getByRole('listitem').filter({ hasText: 'City' });
  await expect(city.getByRole('button', { name: 'Typo 3' })).toBeVisible();
  await expect(city.getByTitle(/^Seattle: \d+ rows/)).toBeVisible();
  await expect(city.getByLabel('Role of City')).toHaveValue('category');
  await city.getByLabel('Role of City').selectOption('ignored');
  await expect(orders.cell(TYPOS[0].address)).not.toHaveAttribute('data-flagged');
  await orders.reaches('done');
  await expect(orders.cell(WRONG_STATE.address)).toHaveAttribute('data-flagged');
  await expect(orders.message).toContainText('Checked again');
});

test('ignoring a column leaves the flags of other columns that rest on it', async ({ app }) => {
  const places = ['Reno,NV', 'Elko,NV', 'Salem,OR', 'Bend,OR', 'Provo,UT', 'Ogden,UT'];
  await app.check(
    'places.csv',
    csvOf(['Stop', 'City', 'State'], 300, (row) => [row + 1, row === 6 ? 'Reno,UT' : places[row % 6]]),
  );
  await app.page.getByRole('slider', { name: 'Sensitivity' }).press('End');
  await expect(app.cell('C8')).toHaveAttribute('data-flagged');
  await app.overview.getByRole('button', { name: 'Columns' }).click();
  await app.overview.getByLabel('Role of City').selectOption('ignored');
  await expect(app.message).toHaveText('Checked again.');
  await expect(app.cell('C8')).toHaveAttribute('data-flagged');
});

test('a table with nothing wrong says so', async ({ app }) => {
  await app.check('tiny.csv', TINY);
  await expect(app.overview).toContainText('Nothing found');
  await expect(app.overview).toContainText('too small to learn from');
});

test('the sensitivity changes the count at once, and keeps decisions', async ({ app, page }) => {
  await app.button('Try a sample').click();
  await app.reaches('done');
  await app.press('j', 'r');
  const open = async () => Number(/(\d+) open/.exec(await app.account.innerText())![1]);
  await expect(app.account).toContainText('1 kept');
  const usual = await open();
  await page.getByRole('slider', { name: 'Sensitivity' }).press('Home');
  await expect.poll(open).toBeLessThan(usual);
  await app.press('End');
  await expect.poll(open).toBeGreaterThanOrEqual(usual);
  await expect(app.account).toContainText('1 kept');
  await expect(page.getByRole('progressbar')).toHaveCount(0);
});

test('a group is previewed, and accepted as one step without its unticked cell', async ({ orders }) => {
  await expect(orders.groups.first()).toContainText(/City.*3 cells.*Seatle.*Seattle/);
  await orders.groups.first().click();
  await orders.inspector.getByLabel(`Include ${TYPOS[1].address}`).uncheck();
  await orders.button('Accept 2 cells').click();
  await expect(orders.groups.first()).toContainText('City');
  expect(await orders.exportText()).toBe(ordersWith(TYPOS[0], TYPOS[2]));
  await orders.press('ControlOrMeta+z');
  expect(await orders.exportText()).toBe(ORDERS);
});

test('a dependency keeps its condition, shows both cells, and links to its rows', async ({
  orders,
  page,
}) => {
  await expect(orders.groups.filter({ hasText: 'State' })).toContainText(/where \w+ is /);
  await orders.cell(WRONG_STATE.address).click();
  await expect(orders.inspector).toContainText(/State disagrees with (ZIP|City|Shop), which is/);
  await orders.button(/^Show the \d+ rows where/).click();
  await expect(page.getByRole('main')).toContainText(/Rows where .*: \d+ of 600 rows/);
  await expect(page.locator('[data-address^=D]').filter({ hasNotText: 'Boston' })).toHaveCount(0);
  await orders.button('Back to the table').click();
  await expect(orders.cell(TYPOS[0].address)).toBeVisible();
});

test('a question about a column shows before and after, and takes one yes', async ({ app }) => {
  const table = (spell: (size: number, row: number) => string) =>
    csvOf(['can', 'size'], 200, (row) => [`Can ${row}`, spell([12, 16, 24][row % 3], row)]);
  await app.check(
    'cans.csv',
    table((size, row) => `${size}.0 ${row % 4 ? 'oz' : 'ounce'}`),
  );
  await app.groups.filter({ hasText: 'Question' }).click();
  await expect(app.inspector.getByRole('listitem').first()).toContainText(/12\.0 ounce.*12/);
  await app.button(/^Yes, change/).click();
  await expect(app.account).toContainText('200 changed');
  expect(await app.exportText()).toBe(table((size) => `${size}`));
});

test('Accept many shows each safe change by kind and takes no other', async ({ app }) => {
  await app.check('shops.oddcell', await shopsReview());
  await app.button('Accept many').click();
  await expect(app.dialog.getByRole('listitem')).toHaveText([/City.*Bend.*3 cells/, /City.*Yuma.*1 cell/]);
  await app.dialog.getByRole('listitem').last().getByRole('checkbox').uncheck();
  await app.dialog.getByRole('button', { name: 'Letter case' }).click();
  await expect(app.dialog.getByRole('listitem')).toHaveText([/RENO.*Reno/]);
  await app.button('Accept 4 cells').click();
  expect(await app.exportText()).toBe(SHOPS.replaceAll('Bend ,', 'Bend,').replace('RENO', 'Reno'));
});

test('a shifted block is one question, and a fix shows its own confidence', async ({ app, page }) => {
  await app.check('shops.oddcell', await shopsReview());
  await app.cell('B2').click();
  await expect(app.inspector).toContainText(/90% likely wrong.*Safe fix.*98% likely to be right/);
  await app.groups.filter({ hasText: 'Question' }).click();
  await expect(app.inspector.getByRole('listitem').first()).toContainText(
    /Row 8City.*OR.*Salem.*State.*Salem.*OR/,
  );
  await app.button('Yes, change 2 rows').click();
  await expect(app.account).toContainText('4 changed');
  await page.reload();
  await app.reaches('done');
  expect(await app.exportText()).toContain('7,Salem,OR\n8,Elko,NV');
});

test('dropping a duplicate leaves out that row alone', async ({ orders }) => {
  await orders.groups.filter({ hasText: 'Duplicate row' }).click();
  await orders.button('Drop 1 row').click();
  await expect(orders.account).toContainText('1 row dropped');
  expect(await orders.exportText()).toBe(
    ORDERS.split('\n')
      .toSpliced(DUPLICATE_NUMBER - 1, 1)
      .join('\n'),
  );
});

test('dropping much of a table asks first', async ({ app }) => {
  await app.check(
    'repeats.csv',
    csvOf([...'abcdef'], 100, (row) => Array(6).fill(row % 10)),
  );
  await app.groups.filter({ hasText: 'Duplicate row' }).click();
  await app.press('a');
  await expect(app.dialog).toContainText('Drop 90% of the rows?');
  await app.button('Drop them').click();
  await expect(app.account).toContainText('90 rows dropped');
});

test('the inspector shows invisible characters, and any cell can be copied and edited', async ({
  orders,
  page,
  context,
}) => {
  await orders.cell(HIDDEN_SPACE.address).click();
  await expect(orders.inspector.locator('del[data-invisible=nbsp]')).toBeVisible();
  await expect(orders.inspector.getByRole('list', { name: 'Suggestions' })).toContainText('Delivered');

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await orders.cell('B3').click();
  await expect(orders.inspector).toContainText('Not flagged');
  await orders.press('ControlOrMeta+c');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('2025-01-06');
  await orders.edit('B3', 'a "quoted", text');
  expect(parse(await orders.exportText())[2][1]).toBe('a "quoted", text');
});

test('“This value is right” quiets it in the whole column', async ({ orders, page }) => {
  await orders.cell(TYPOS[0].address).click();
  await orders.button('This value is right').click();
  await expect(orders.account).toContainText('0 changed, 3 kept');
  await expect(page.getByRole('columnheader', { name: /City/ })).not.toContainText(/\d$/);
  await orders.goToRow(TYPOS[2].number);
  await expect(orders.selected).toHaveAttribute('data-state', 'kept');
});

test('the change log says what changed, why, how and when', async ({ orders }) => {
  await orders.cell(WRONG_STATE.address).click();
  await orders.press('a');
  const [line] = parse((await orders.download('Change log')).bytes, { columns: true, bom: true });
  expect(line).toMatchObject({
    cell: WRONG_STATE.address,
    old: 'TX',
    new: 'MA',
    reason: expect.stringContaining('MA'),
    how: 'Accepted',
    when: expect.stringMatching(/^\d{4}-/),
  });
});
