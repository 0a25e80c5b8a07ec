import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support/fixtures';
import { TYPOS, WRONG_STATE } from './support/tables';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds no serious fault in the ${colorScheme} theme`, async ({ orders, page }) => {
    await page.emulateMedia({ colorScheme });
    const audit = async (part = 'html') => {
      const { violations } = await new AxeBuilder({ page }).include(part).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect
        .soft(serious.map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`))
        .toEqual([]);
    };

    await orders.cell(TYPOS[0].address).click();
    await orders.press('a');
    await orders.cell(WRONG_STATE.address).click();
    await expect(page.locator('[data-attention]').first()).toBeAttached();
    await audit();

    await orders.groups.first().click();
    for (const tab of ['Columns', 'Model']) {
      await orders.overview.getByRole('button', { name: tab }).click();
      await audit('aside');
    }

    for (const opener of ['Accept many', 'Sharpen', '600 rows', 'Help and keys']) {
      await orders.button(opener).click();
      await audit('dialog');
      await orders.press('Escape');
    }

    await orders.goHome();
    await expect(orders.button('Forget all')).toBeVisible();
    await audit();
  });
}

test('the theme can be switched, and the choice is remembered', async ({ app, page }) => {
  await app.button('Switch between light and dark').click();
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
