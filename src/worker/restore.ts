// Reads a stored review's sheets again, and brings the reviews of older versions up to date with how files are now read.
import { InputError } from '../input-error';
import type { Decision, Step } from '../review/log';
import type { ReadControl } from '../table/grid';
import { readSheet } from '../table/read-sheet';
import type { Sheet } from '../table/sheet';
import { cellText } from '../table/table';
import { BETWEEN_FIELDS } from '../table/text/extra-fields';
import { recordReader } from '../table/text/read-text';
import type { SheetParts } from './open-file';
import { shapeOfTable, type StoredReview, type StoredSheet } from './stored-review';

/** Before this version, any quote that closed was trusted, and a row's extra fields were in no cell. */
const READS_AS_NOW = 3;

export async function restoreSheets(
  stored: StoredReview,
  version: number,
  pause: ReadControl['pause'],
): Promise<SheetParts[]> {
  const { bytes } = stored.sheets[0].source;
  const restored: SheetParts[] = [];
  for (const own of stored.sheets) {
    let parts = { ...own, sheet: await readSheet(bytes, own.source.reading, pause) };
    if (version < READS_AS_NOW && own.source.reading.format === 'text')
      parts = withExtraFields(await withTrustedQuotes(parts, pause));
    // Decisions name cells by position, so they must never be laid over a table that reads differently.
    if (!readsAsBefore(parts))
      throw new InputError(
        'This review’s file no longer reads as it did, so its decisions cannot be laid over it.',
      );
    restored.push(parts);
  }
  return restored;
}

type Restored = StoredSheet & { sheet: Sheet };

function readsAsBefore({ source, sheet }: Restored): boolean {
  return String(source.shape) === String(shapeOfTable(sheet.table));
}

async function withTrustedQuotes(parts: Restored, pause: ReadControl['pause']): Promise<Restored> {
  if (readsAsBefore(parts)) return parts;
  const { source } = parts;
  const sheet = await readSheet(source.bytes, { ...source.reading, trustQuotes: true }, pause);
  const options = { ...source.options, trustQuotes: true };
  return { ...parts, sheet, source: { ...source, reading: sheet.reading, options } };
}

/** A new text for a row's last cell left its extra fields alone, so now it must hold them. */
function withExtraFields(parts: Restored): Restored {
  const { sheet } = parts;
  const last = sheet.table.columns.length - 1;
  const fieldsOf = recordReader(sheet);
  const extras = new Map<number, string>();
  for (const { row } of sheet.brokenRows) {
    const rest = cellText(sheet.table, row, last).slice((fieldsOf(row)[last] ?? '').length);
    if (rest.startsWith(BETWEEN_FIELDS)) extras.set(row, rest);
  }
  if (extras.size === 0) return parts;
  const steps = parts.steps.map((step): Step => {
    const decisions: Decision[] = [...step.decisions];
    const picks = step.picks.map((pick, at) => {
      const [decision, rest] = [decisions[pick], step.columns[at] === last && extras.get(step.rows[at])];
      return rest && decision.text !== undefined
        ? decisions.push({ ...decision, text: decision.text + rest }) - 1
        : pick;
    });
    return { ...step, picks, decisions };
  });
  // The findings were about the cells without them.
  return { ...parts, steps, checked: undefined };
}
