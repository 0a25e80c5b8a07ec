import { findBrowser } from '../scripts/browser';
import { expect, test } from './support/fixtures';
import { csvOf } from './support/tables';

// On a real screen at this scale the browser's tallest element holds about 571,000 rows, and the grid rescales its scroll.
test.use({ launchOptions: { executablePath: findBrowser(), args: ['--force-device-scale-factor=2'] } });

test('a reload returns to the same row of a table too tall for the browser', async ({ app, page }) => {
  await app.check(
    'tall.csv',
    csvOf(['n'], 800_000, (row) => [row % 50]),
  );
  await app.goToRow(700_000);
  await expect(app.selected).toBeInViewport();
  expect((await page.locator('.ag-body-vertical-scroll-container').boundingBox())!.height).toBeLessThan(
    28 * 800_000,
  );
  await app.edit('A700000', '7');
  await page.reload();
  await expect(app.cell('A700000')).toBeInViewport();
});
