// Small workbooks that several tests share.
import { buildWorkbook, formula, rowsXml, styled } from './workbooks';

const day = (serial: number): string => styled(1, serial);
const price = (amount: number): string => styled(2, amount);
const doubled = (result: number): string => `<c><f t="shared" si="0"/><v>${result}</v></c>`;

export const ORDERS = buildWorkbook({
  formats: ['dd/mm/yyyy', '#,##0.00'],
  calcChain: '<c r="D2" i="1"/><c r="D3"/><c r="D4"/><c r="D5"/>',
  sheets: {
    Orders: rowsXml([
      ['item', 'day', 'price', 'double'],
      ['pen', day(45292), price(1.5), '<c><f t="shared" ref="D2:D5" si="0">C2*2</f><v>3</v></c>'],
      ['ink', 'n/a', price(1200), doubled(2400)],
      ['pad', day(45294), price(4), doubled(8)],
      ['pad', day(45294), price(4), doubled(8)],
    ]),
    Summary: rowsXml([
      ['figure', 'amount'],
      ['Prices', formula('SUM(Orders!C2:C5)', 1209.5)],
      ['Itmes', formula('COUNTA(Orders!A2:A5)', 4)],
      ['Doubled', formula('B2*2', 2419)],
    ]),
  },
});

/** Each amount is a power of ten, so that a balance shows which rows it has. */
export const LEDGER = buildWorkbook({
  sheets: {
    Ledger: rowsXml([
      ['entry', 'amount', 'balance'],
      ['a', 1, formula('B2', 1)],
      ['b', 10, '<c><f t="shared" ref="C3:C6" si="0">C2+B3</f><v>11</v></c>'],
      ...[100, 1000, 10_000].map((amount, at) => [
        'cde'[at],
        amount,
        `<c><f t="shared" si="0"/><v>${'1'.repeat(at + 3)}</v></c>`,
      ]),
    ]),
  },
});

const MAIL = ['ana', 'bob', 'cy'].map((name) => `${name}@exmaple.com`);
const TARGETS = [...MAIL.map((address) => `mailto:${address}`), 'https://example.com/di'];

export const CONTACTS = buildWorkbook({
  sheets: { Contacts: rowsXml([['id', 'contact'], ...[...MAIL, 'Her page'].map((text, at) => [at, text])]) },
  tail: `<hyperlinks>${TARGETS.map((_, at) => `<hyperlink ref="B${at + 2}" r:id="id${at}"/>`).join('')}</hyperlinks>`,
  related: TARGETS.map((target) => ['hyperlink', target]),
});
