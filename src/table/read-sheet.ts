// Bytes in, a sheet out, whatever the format.
import { InputError } from '../input-error';
import type { ReadControl } from './grid';
import { checkFileSize } from './limits';
import type { ReadOptions, Sheet } from './sheet';
import { detectEncoding } from './text/encoding';
import { readText } from './text/read-text';

/** A smaller file is read whole in about the time that a preview takes. */
const SMALL_TEXT_BYTES = 2_000_000;
const SMALL_WORKBOOK_BYTES = 200_000;
const PREVIEW_BYTES = 500_000;
const PREVIEW_ROWS = 200;

const ZIP = [0x50, 0x4b, 0x03, 0x04];
const REFUSED: [signature: number[], cause: string][] = [
  // Old workbooks and encrypted new ones share one container.
  [
    [0xd0, 0xcf, 0x11, 0xe0],
    'The file is encrypted with a password, or is an old .xls workbook. Save it as xlsx or CSV, with no password.',
  ],
  [[0x1f, 0x8b], 'The file is binary: it is compressed with gzip. Unpack it first.'],
];

/**
 * Throws an `InputError` that names the cause if the file cannot be read. The sheet keeps `bytes`.
 * `pause` is awaited often, and may throw to abandon the reading.
 */
export function readSheet(
  bytes: Uint8Array,
  options: ReadOptions = {},
  pause?: ReadControl['pause'],
): Promise<Sheet> {
  return readRows(bytes, options, { mostRows: Infinity, pause });
}

/**
 * The first rows of a big file, to show while `readSheet` runs; undefined for a small one. It is for display only.
 * Call it before loading the file: it refuses one that is over the size limit.
 */
export async function previewSheet(file: Blob, options: ReadOptions = {}): Promise<Sheet | undefined> {
  checkFileSize(file.size);
  const opening = new Uint8Array(await file.slice(0, PREVIEW_BYTES).arrayBuffer());
  const isWorkbook = opensWith(opening, ZIP);
  if (file.size < (isWorkbook ? SMALL_WORKBOOK_BYTES : SMALL_TEXT_BYTES)) return undefined;
  // A workbook's index is at its end.
  const bytes = isWorkbook ? new Uint8Array(await file.arrayBuffer()) : opening;
  return readRows(bytes, { ...options, footerLines: 0 }, { mostRows: PREVIEW_ROWS }).catch((error) => {
    // The opening may hold no table though the file does. If the fault is real, `readSheet` will name it.
    if (error instanceof InputError) return undefined;
    throw error;
  });
}

async function readRows(bytes: Uint8Array, options: ReadOptions, control: ReadControl): Promise<Sheet> {
  checkFileSize(bytes.length);
  for (const [signature, cause] of REFUSED) if (opensWith(bytes, signature)) throw new InputError(cause);
  if (opensWith(bytes, ZIP)) return (await import('./xlsx/read-xlsx')).readXlsx(bytes, options, control);
  if (options.sheet !== undefined)
    throw new InputError('The file is text, not a workbook, so it has no sheets.');
  return readText(bytes, options, control);
}

/** While a workbook is open, Excel keeps a small file of this name beside it, with the name of its user. */
export function refuseLockFile(name: string): void {
  if (!name.startsWith('~$')) return;
  throw new InputError(
    `This is Excel’s lock file, not a table. The workbook is the one without ~$ in its name.`,
  );
}

/** Fetches the code that reading and writing otherwise load when they first need it. */
export async function preloadReaders(): Promise<void> {
  // The detector unpacks its models at its first call.
  const detector = detectEncoding(new TextEncoder().encode('café'));
  await Promise.all([detector, import('./xlsx/read-xlsx'), import('./xlsx/write-xlsx')]);
}

function opensWith(bytes: Uint8Array, signature: number[]): boolean {
  return signature.every((byte, at) => bytes[at] === byte);
}
