import { rigGpu } from '../src/compute/testing/rig-gpu';
import { generateSample, sampleCsv } from '../src/sample/sample';
import { expect, test } from './support/fixtures';
import { ORDERS, ordersWith, TINY, TYPOS, WRONG_STATE } from './support/tables';

for (const [fault, cause] of [
  ['lost', 'GPU was lost'],
  ['out-of-memory', 'ran out of memory'],
  ['nan', 'not numbers'],
] as const) {
  test(`a GPU fault (${fault}) leads to smaller batches, then the CPU, and the page says so`, async ({
    app,
    page,
  }) => {
    await (await app.worker()).evaluate(rigGpu, { fault });
    await app.check('orders.csv', ORDERS);
    await expect(app.overview).toContainText(new RegExp(`${cause}.*smaller batches.*on the CPU`));
    await expect(page.getByRole('contentinfo')).toContainText('CPU');
    await expect(app.cell(WRONG_STATE.address)).toHaveAttribute('data-flagged');
  });
}

const CRASHES = {
  throws: () => void setTimeout(() => reportError(new Error('as the test asked'))),
  'dies silently': () => void setTimeout(() => close()),
};

for (const [how, crash] of Object.entries(CRASHES)) {
  test(`a worker that ${how} is restarted with the work saved`, async ({ orders, page }) => {
    await orders.cell(TYPOS[0].address).click();
    await orders.press('a');
    await expect(orders.message).toContainText('Accepted');
    expect(await orders.exportText()).toBe(ordersWith(TYPOS[0]));
    await (await orders.worker()).evaluate(crash);
    await expect(page.getByRole('alert')).toContainText('stopped unexpectedly');
    await orders.button('Restart').click();
    await orders.reaches('done');
    expect(await orders.exportText()).toBe(ordersWith(TYPOS[0]));
  });
}

test('a failed download of the embeddings is named, and can be tried again', async ({
  app,
  page,
  context,
}) => {
  await context.route('**/embeddings/*', (route) => route.abort());
  await page.reload();
  await app.choose('orders.csv', ORDERS);
  await app.reaches('failed');
  await expect(page.getByRole('alert')).toContainText(/download/i);
  await expect(app.overview).toContainText('The check did not finish');
  await context.unrouteAll();
  await app.button('Try again').click();
  await app.reaches('done');
  await expect(app.cell(WRONG_STATE.address)).toHaveAttribute('data-flagged');
});

test('a failed download of the word list is named, and can be tried again', async ({
  app,
  page,
  context,
}) => {
  await context.route('**/words/*', (route) => route.fulfill({ status: 503 }));
  await page.reload();
  await app.choose('tiny.csv', TINY.replace('Denver', '#REF!'));
  await app.reaches('failed');
  await expect(page.getByRole('alert')).toContainText(
    'word list could not be downloaded (the server answered 503)',
  );
  await expect(app.overview).toContainText('Not checked');
  await context.unrouteAll();
  await app.button('Try again').click();
  await app.reaches('done');
  await expect(app.cell('B3')).toHaveAttribute('data-flagged');
});

test('a second file dropped during training takes over, and the first is kept', async ({ app, page }) => {
  const { header, dirty } = generateSample({ rowCount: 5000 });
  await app.choose('first.csv', sampleCsv(header, dirty));
  await expect(page.getByRole('contentinfo')).toContainText('Learning the table', { timeout: 60_000 });
  await app.check('second.csv', TINY);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(app.account).toHaveText('0 changed, 0 kept, 0 open');
  expect(await app.exportText()).toBe(TINY);
  await app.goHome();
  await expect(page.getByRole('button', { name: 'first.csv', exact: true })).toBeVisible();
});

test('ten files in a row leave nothing behind in the page', async ({ app, page, context }) => {
  const session = await context.newCDPSession(page);
  const measure = async () => {
    await session.send('HeapProfiler.collectGarbage');
    return session.send('Memory.getDOMCounters');
  };
  await app.check('file-0.csv', TINY);
  const first = await measure();
  await expect(page.locator('[data-loaded]')).toBeAttached();
  const workers = page.workers().length;
  for (let file = 1; file <= 10; file++) await app.check(`file-${file}.csv`, TINY.replace('12', `${file}`));
  const last = await measure();
  expect(last.nodes).toBeLessThan(first.nodes * 2);
  expect(last.jsEventListeners).toBeLessThan(first.jsEventListeners * 2);
  expect(page.workers()).toHaveLength(workers);
});
