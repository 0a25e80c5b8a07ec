import { readSheet } from '../src/table/read-sheet';
import { ORDERS } from '../src/table/testing/example-workbooks';
import { dataRows } from '../src/table/testing/sheets';
import { buildWorkbook, rowsXml } from '../src/table/testing/workbooks';
import { expect, test } from './support/fixtures';

test('sheets are tabs with their own counts, and one export holds the fixes of all', async ({
  app,
  page,
}) => {
  const tab = (name: string) =>
    page.getByRole('navigation', { name: 'Sheets' }).getByRole('button', { name });
  await app.check('orders.xlsx', ORDERS);
  await expect(tab('Summary')).toContainText('not checked');
  await app.edit('A2', 'quill');
  await tab('Summary').click();
  await expect(app.cell('A3')).toHaveText('Itmes');
  await app.edit('A3', 'Items');
  await page.reload();
  await app.reaches('done');
  await expect(tab('Summary')).toHaveAttribute('aria-current');
  await expect(tab('Orders').getByRole('img', { name: 'Changes:' })).toBeVisible();
  await expect(app.account).toContainText('2 changed');
  await tab('Orders').click();
  await expect(app.selected).toHaveText('quill');
  const exported = await app.exportBytes();
  expect(dataRows(await readSheet(exported, { sheet: 'Orders' }))[0][0]).toBe('quill');
  expect(dataRows(await readSheet(exported, { sheet: 'Summary' }))[1][0]).toBe('Items');
});

test('a formula is shown with its inputs, and replacing it is asked first', async ({ app }) => {
  await app.check('orders.xlsx', ORDERS);
  await app.cell('D3').click();
  await expect(app.inspector.getByLabel('Formula')).toHaveText('=C3*2');
  await app.inspector.getByRole('button', { name: 'C3 price' }).click();
  await expect(app.selected).toHaveAttribute('data-address', 'C3');
  await app.edit('C3', '12');
  await expect(app.cell('D3')).toHaveText('=C3*2');

  for (const [answer, shown] of [
    ['Cancel', '3'],
    ['Replace it', '7'],
  ]) {
    await app.cell('D2').click();
    await app.press('7', 'Enter');
    await expect(app.dialog).toContainText('=C2*2');
    await app.dialog.getByRole('button', { name: answer }).click();
    await expect(app.cell('D2')).toHaveText(shown);
  }
});

test('a number stored as text is flagged, and typing it again mends it', async ({ app }) => {
  const rows = rowsXml([['id', 'n'], ...['450', 3, 8, 5].map((cell, at) => [`K${at}`, cell])]);
  await app.check('stock.xlsx', buildWorkbook({ sheets: { Stock: rows } }));
  await app.cell('B2').click();
  await expect(app.inspector).toContainText('Stored as text');
  await app.press('4', '5', '0', 'Enter');
  await expect(app.account).toContainText('1 changed');
  expect((await readSheet(await app.exportBytes())).table.columns[1].stored!.numbers![0]).toBe(450);
});

test('the same file again brings an offer to go on with its review', async ({ app }) => {
  await app.check('orders.xlsx', ORDERS);
  await app.edit('A2', 'quill');
  await app.goHome();
  await app.check('orders.xlsx', ORDERS);
  await app.button('Go on with it').click();
  await expect(app.cell('A2')).toHaveText('quill');
});
