import { expect, test } from './support/fixtures';
import { csvOf, ORDERS, TYPOS, WRONG_STATE } from './support/tables';

test('keeping a value clears its like, says so, and undo takes the lesson back', async ({ orders }) => {
  const before = await orders.account.innerText();
  await orders.cell(TYPOS[0].address).click();
  await orders.press('r');
  await expect(orders.message).toContainText('2 cleared');
  await orders.press('ControlOrMeta+z');
  await expect(orders.account).toHaveText(before);
});

test('a typed correction is offered for the like cells, with a preview', async ({ app }) => {
  const places = ['Reno NV', 'Salem OR', 'Provo UT', 'Tampa FL'];
  await app.check(
    'places.csv',
    csvOf(['stop', 'town'], 12, (row) => [row + 1, places[row % 4]]),
  );
  await app.edit('B2', 'Reno');
  await app.edit('B3', 'Salem');
  await app.button(/Provo.*Preview 6 cells/).click();
  await expect(app.inspector.getByRole('list', { name: 'Preview' })).toContainText(/Provo.UTProvo/);
  await app.button('Accept 6 cells').click();
  await app.groups.filter({ hasText: 'Reno' }).click();
  await app.button('Accept 2 cells').click();
  expect(await app.exportText()).toBe(
    csvOf(['stop', 'town'], 12, (row) => [
      row + 1,
      row === 5 || row === 9 ? 'Salem OR' : places[row % 4].slice(0, -3),
    ]),
  );
});

test('Sharpen offers rows one at a time, and an answer is a decision like any other', async ({ orders }) => {
  await orders.button('Sharpen').click();
  const title = orders.dialog.getByRole('columnheader', { name: /^Row \d+/ });
  const first = await title.innerText();
  await orders.button('Skip').click();
  await expect(title).not.toHaveText(first);
  await orders.dialog.getByRole('textbox', { name: 'Quantity' }).fill('77');
  await orders.button('Confirm the row').click();
  await expect(orders.dialog).toContainText('1 row answered');
  await orders.button('Finish').click();
  await expect(orders.account).toContainText('1 changed');
  await orders.press('ControlOrMeta+z');
  expect(await orders.exportText()).toBe(ORDERS);
});

test('a profile is offered for a like file, names the changed columns and proposes the old fixes', async ({
  orders,
  page,
}) => {
  await orders.cell(WRONG_STATE.address).click();
  await orders.press('a');
  await orders.cell(TYPOS[0].address).click();
  await orders.press('Shift+J');
  await orders.button('Accept 3 cells').click();
  await orders.button('Other downloads').click();
  await expect(orders.button(/^Profile/)).toContainText('holds values from this table');
  const profile = await orders.downloadBy(orders.button(/^Profile/));

  await orders.choose('next-month.csv', ORDERS.replace('Status', 'Stage'));
  await expect(page.getByText('This file fits your profile')).toContainText('Renamed: Status is now Stage.');
  await orders.button('Use the profile').click();
  await expect(
    orders.groups.filter({ hasText: 'From your profile' }).filter({ hasText: 'Seatle' }),
  ).toContainText('3 cells');
  await orders.reaches('done');
  await expect(orders.account).toContainText('0 changed');

  await orders.choose(profile.name, profile.bytes.subarray(0, profile.bytes.length / 2));
  await expect(page.getByRole('alert')).toContainText('damaged');
});
