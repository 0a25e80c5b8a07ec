// Finds the stored profile that suits a file.
import { columnNames, countFixes, fitColumns, type Profile } from '../review/profile/profile';
import { previewSheet, readSheet } from '../table/read-sheet';
import type { ReadOptions, Sheet } from '../table/sheet';
import type { Table } from '../table/table';
import type { ProfileFit } from './api';
import { listSaved, profileId } from './database';

export function describeFit(profile: Profile, table: Table): ProfileFit {
  const { added, removed } = fitColumns(columnNames(profile), table);
  const { name, savedAt } = profile;
  return { id: profileId(profile), name, savedAt, added, removed, fixes: countFixes(profile) };
}

/** The closest fit, and of equals the newest. A file that was misread may fit when read the profile's way. */
export async function findProfile(sheet: Sheet): Promise<ProfileFit | undefined> {
  const fits: ProfileFit[] = [];
  for (const { id, name, savedAt, fixes, columns, options } of (await listSaved()).profiles) {
    let fit = fitColumns(columns, sheet.table);
    if (!fit.alike && Object.keys(options).length > 0) {
      const other = await firstRows(sheet.bytes, options).catch(() => undefined);
      if (other) fit = fitColumns(columns, other.table);
    }
    if (fit.alike) fits.push({ id, name, savedAt, fixes, added: fit.added, removed: fit.removed });
  }
  const changes = ({ added, removed }: ProfileFit): number => added.length + removed.length;
  return fits.sort((a, b) => changes(a) - changes(b))[0];
}

async function firstRows(bytes: Uint8Array, options: ReadOptions): Promise<Sheet> {
  return (await previewSheet(new Blob([bytes as BlobPart]), options)) ?? readSheet(bytes, options);
}
