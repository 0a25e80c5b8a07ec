import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from './support/fixtures';
import { csvOf, TINY, TYPOS } from './support/tables';

const LEGACY = Buffer.from(
  'Ventes de février\r\n\r\nnom;ville;prix\r\nCafé Noël;Orléans;1,50\r\nCrêperie;Besançon;2,75\r\nÉpicerie;Nîmes;3,10\r\n',
  'latin1',
);

test('the page says how a file was read, and each guess is a control', async ({ app }) => {
  await app.check('ventes.csv', LEGACY);
  await expect(app.cell('A4')).toHaveText('Café Noël');
  await app.button('3 rows, Windows-1252, semicolons, header on row 3').click();

  await app.dialog.getByLabel('Encoding').selectOption('windows-1251');
  await expect(app.cell('A4')).toHaveText('Cafй Noлl');
  await app.dialog.getByLabel('That row is a header').click();
  await expect(app.cell('A3')).toHaveText('nom');
  await app.dialog.getByLabel('Table starts on row').fill('4');
  await app.press('Enter');
  await expect(app.cell('A3')).toHaveCount(0);
  await app.dialog.getByLabel('Footer rows').fill('1');
  await app.press('Enter');
  await expect(app.dialog).toContainText('2 rows');
  await app.dialog.getByLabel('Separated by').selectOption('commas');
  await expect(app.cell('B4')).toHaveText('50');

  await app.button('Back to the guesses').click();
  await expect(app.cell('C4')).toHaveText('1,50');
  await app.button('Done').click();
  expect(await app.exportBytes()).toEqual(LEGACY);
});

test('an edit that the encoding cannot hold offers UTF-8', async ({ app }) => {
  await app.check('ventes.csv', LEGACY);
  await app.edit('B4', 'Łódź');
  await app.button('Export cleaned sheet').click();
  const { bytes } = await app.downloadBy(app.button('Save as UTF-8'));
  expect(new TextDecoder().decode(bytes)).toBe(LEGACY.toString('latin1').replace('Orléans', 'Łódź'));
});

test('cells pasted from a spreadsheet are checked like a file', async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-write']);
  const text = TINY.replaceAll(',', '\t');
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await app.press('ControlOrMeta+v');
  await app.reaches('done');
  await expect(app.cell('B3')).toHaveText('Denver');
  expect(await app.exportText()).toBe(text);
});

test('broken rows are listed and never dropped', async ({ app }) => {
  const text = `${TINY}Ember,Reno\nCanyon,Provo,7\n`;
  await app.check('ragged.csv', text);
  await app.button('1 broken row').click();
  await app.dialog.getByRole('button', { name: 'Row 5' }).click();
  await expect(app.selected).toHaveText('Ember');
  expect(await app.exportText()).toBe(text);
});

test('the findings and a coloured workbook download', async ({ orders }) => {
  const findings = parse((await orders.download('Findings')).bytes, { columns: true, bom: true });
  expect(findings).toContainEqual(
    expect.objectContaining({ row: String(TYPOS[0].row + 1), suggestion: 'Seattle' }),
  );
  const parts = unzipSync((await orders.download('Coloured workbook')).bytes);
  expect(strFromU8(parts['xl/worksheets/sheet1.xml'])).toContain(`<c r="${TYPOS[0].address}" s=`);
});

test('a file that cannot be read is refused by its cause, and the open review stays', async ({
  app,
  page,
}) => {
  await app.choose('empty.csv', '');
  await expect(page.getByRole('alert')).toContainText('empty');
  await app.check('tiny.csv', TINY);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await app.choose('paper.pdf', Buffer.from('%PDF-1.7\n\0\0\x01\x02\0\x03\x04\0', 'latin1'));
  await expect(page.getByRole('alert')).toContainText(/PDF|binary|not a/);
  await app.choose('other.csv', 'colour,size\nred,1\nblue,2\n', 1);
  await expect(page.getByRole('alert')).toContainText('city');
  expect(await app.exportText()).toBe(TINY);
});

test('the grid reaches column 200', async ({ app }) => {
  const columns = Array.from({ length: 200 }, (_, column) => column + 1);
  await app.check(
    'wide.csv',
    csvOf(
      columns.map((at) => `field ${at}`),
      5,
      (row) => columns.map((at) => at * 10 + row),
    ),
  );
  await app.cell('A2').click();
  await app.press('ControlOrMeta+ArrowRight');
  await expect(app.cell('GR2')).toHaveText('2000');
  await expect(app.inspector).toContainText('GR2 field 200');
});

test('the grid reaches row 1,000,000', async ({ app, page }) => {
  await app.choose(
    'long.csv',
    csvOf(['side', 'size'], 1_000_000, (row) => [row % 2 ? 'left' : 'right', row % 7]),
  );
  await expect(app.button('1,000,000 rows')).toBeVisible({ timeout: 60_000 });
  await app.goToRow(500_000);
  await expect(app.selected).toBeInViewport();
  await app.selected.hover();
  await page.mouse.wheel(0, 1e8);
  await expect(app.cell('A1000001')).toBeInViewport();
});

test('a header with no rows is shown, and exports as it was', async ({ app, page }) => {
  await app.check('header.csv', 'name,city\n');
  await page.getByLabel('Go to row').fill('5');
  await app.press('Enter');
  expect(await app.exportText()).toBe('name,city\n');
  await expect(app.overview).toContainText('Nothing found');
});
