// Finds the stored profile that suits a file.
import { columnNames, countFixes, fitColumns, fitProfile, type Profile } from '../review/profile/profile';
import { previewSheet, readSheet } from '../table/read-sheet';
import type { ReadOptions, Sheet } from '../table/sheet';
import type { Table } from '../table/table';
import type { ProfileFit } from './api';
import { listSaved, loadProfile, profileId } from './database';

export function describeFit(profile: Profile, table: Table): ProfileFit {
  const { matches, added, removed } = fitProfile(profile, table);
  const byName = fitColumns(columnNames(profile), table).matches;
  const renamed = matches.flatMap((match, column): ProfileFit['renamed'] =>
    match === byName[column] ? [] : [[profile.columns[match].name, table.columns[column].name]],
  );
  const fixes = countFixes({ columns: profile.columns.filter((_, at) => matches.includes(at)) });
  return {
    id: profileId(profile),
    name: profile.name,
    savedAt: profile.savedAt,
    renamed,
    added,
    removed,
    fixes,
  };
}

/** The closest fit, and of equals the newest. A file that was misread may fit when read the profile's way. */
export async function findProfile(sheet: Sheet): Promise<ProfileFit | undefined> {
  const fits: ProfileFit[] = [];
  for (const { id, columns, options } of (await listSaved()).profiles) {
    let { table } = sheet;
    if (!fitColumns(columns, table).alike && Object.keys(options).length > 0) {
      table = (await firstRows(sheet.bytes, options).catch(() => sheet)).table;
    }
    const profile = fitColumns(columns, table).alike && (await loadProfile(id).catch(() => undefined));
    if (profile) fits.push(describeFit(profile, table));
  }
  const changes = ({ added, removed }: ProfileFit): number => added.length + removed.length;
  return fits.sort((a, b) => changes(a) - changes(b))[0];
}

async function firstRows(bytes: Uint8Array, options: ReadOptions): Promise<Sheet> {
  return (await previewSheet(new Blob([bytes as BlobPart]), options)) ?? readSheet(bytes, options);
}
