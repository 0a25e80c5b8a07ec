// The page as a test drives it.
import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';

export class App {
  page: Page;
  overview: Locator;
  inspector: Locator;
  dialog: Locator;
  account: Locator;
  message: Locator;
  groups: Locator;
  selected: Locator;

  constructor(page: Page) {
    this.page = page;
    this.overview = page.getByRole('complementary', { name: 'Overview' });
    this.inspector = page.getByRole('complementary', { name: 'Inspector' });
    this.dialog = page.getByRole('dialog');
    this.account = page.getByRole('banner').getByText(/changed, .* kept, .* open/);
    this.message = page.getByRole('contentinfo').getByRole('status');
    this.groups = page.getByRole('list', { name: 'Groups' }).getByRole('button');
    this.selected = page.locator('[data-selected]');
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name });
  }

  /** By its address in the spreadsheet, such as `D12`. Only the rows in sight are there. */
  cell(address: string) {
    return this.page.locator(`[data-address="${address}"]`);
  }

  /** The worker that holds the data, once it has started. */
  async worker() {
    await expect.poll(() => this.page.workers().length).toBeGreaterThan(0);
    return this.page.workers()[0];
  }

  /** Input 0 takes the table to check, and input 1 a trusted file. */
  async choose(name: string, content: string | Uint8Array, input = 0) {
    const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
    await this.page.locator('input[type=file]').nth(input).setInputFiles(file);
  }

  async reaches(status: string) {
    await expect(this.page.locator('[data-status]')).toHaveAttribute('data-status', status, {
      timeout: 90_000,
    });
  }

  async check(name: string, content: string | Uint8Array) {
    await this.choose(name, content);
    await this.reaches('done');
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async edit(address: string, text: string) {
    await this.cell(address).click();
    await this.press('e');
    await this.inspector.getByRole('textbox').fill(text);
    await this.press('Enter');
    await expect(this.cell(address)).toHaveText(text);
  }

  async goToRow(number: number) {
    await this.page.getByLabel('Go to row').fill(String(number));
    await this.press('Enter');
    await expect(this.selected).toHaveAttribute('data-address', new RegExp(`^[A-Z]+${number}$`));
  }

  async downloadBy(button: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), button.click()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async exportBytes() {
    return (await this.downloadBy(this.button('Export cleaned'))).bytes;
  }

  async exportText() {
    return (await this.exportBytes()).toString();
  }

  async download(item: string) {
    await this.button('Other downloads').click();
    return this.downloadBy(this.button(new RegExp(`^${item}`)));
  }

  async goHome() {
    await this.button('all files').click();
    await this.reaches('start');
  }
}
