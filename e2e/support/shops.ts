// A review whose findings are written out, for what must not depend on the detector.
import { finding } from '../../src/review/testing/reviews';
import { readSheet } from '../../src/table/read-sheet';
import { sourceOf } from '../../src/worker/reading';
import { packReview } from '../../src/worker/stored-review';

const ROWS = [
  'Bend ,OR',
  'Bend ,OR',
  'Bend ,OR',
  ' Yuma,AZ',
  'RENO,NV',
  'Rneo,NV',
  'OR,Salem',
  'NV,Elko',
  'Reno,NV',
];
export const SHOPS = ['Shop,City,State', ...ROWS.map((row, at) => `${at + 1},${row}`), ''].join('\n');

export async function shopsReview(place?: unknown) {
  const safe = (row: number, safeFix: string, kind: 'spacing' | 'case') =>
    finding(row, 1, safeFix, { safeFix, kind, fixScore: 0.98 });
  const cells = [
    ...[0, 1, 2].map((row) => safe(row, 'Bend', 'spacing')),
    safe(3, 'Yuma', 'spacing'),
    safe(4, 'Reno', 'case'),
    finding(5, 1, 'Reno', { suggestions: ['Reno', 'Rome'], score: 0.6 }),
  ];
  const edits = [6, 7].flatMap((row) =>
    [1, 2].map((column) => ({ row, column, text: ROWS[row].split(',')[2 - column] })),
  );
  const blocks = [{ score: 0.7, reason: 'City and State are swapped in rows 8 and 9.', edits }];
  const stored = {
    source: sourceOf('shops.csv', await readSheet(Buffer.from(SHOPS))),
    checked: { findings: { cells, blocks, columns: [], rows: [], evidence: [], notes: [] }, roles: [] },
    steps: [],
    settings: { applied: 0, threshold: 0.5, roles: [], place },
  };
  const packed = await packReview({ sheets: [stored], shown: 0 });
  return new Uint8Array(await packed.arrayBuffer());
}
