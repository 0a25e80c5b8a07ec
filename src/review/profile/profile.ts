// A profile: what one review knows that next month's file can use. Nothing in it refers to a row.
import type { RoleChoice } from '../../detect/findings';
import { checkSaved, type SavedNetwork } from '../../model/saved';
import { matchColumns } from '../../table/match-trusted';
import type { ReadOptions } from '../../table/sheet';
import type { Table } from '../../table/table';
import { pack, unpack } from '../packed-file';
import type { Rewrite } from '../rewrite/rewrite';

/** What was decided about a value: everywhere, or in the rows that meet `where`. With no `to`, it is right. */
export interface Ruling {
  from: string;
  to?: string;
  /** Columns are indices into the profile's own. */
  where?: [column: number, value: string][];
}

export interface ProfileColumn {
  name: string;
  role?: RoleChoice;
  /** For a column of categories, those that were seen and not in doubt. */
  categories?: string[];
  /** Sorted hashes of the values, and of values beside their keys, that were not in doubt. */
  familiar: Uint32Array;
  rulings: Ruling[];
  rewrites: Rewrite[];
}

export interface Profile {
  /** The name of the file that it was made from. */
  name: string;
  savedAt: number;
  /** The guesses about reading the file that the user overruled. */
  options: ReadOptions;
  columns: ProfileColumn[];
  network?: SavedNetwork;
}

export interface Fit {
  /** For each column of the table, its index in the profile, or -1. */
  matches: number[];
  /** Columns that only the table has, and columns that only the profile has. */
  added: string[];
  removed: string[];
  /** Whether the two share most of their columns. */
  alike: boolean;
}

export function fitColumns(profileNames: string[], table: Table): Fit {
  const names = table.columns.map(({ name }) => name);
  const matches = matchColumns(names, profileNames);
  const added = names.filter((_, column) => matches[column] < 0);
  const removed = profileNames.filter((_, column) => !matches.includes(column));
  const shared = names.length - added.length;
  return { matches, added, removed, alike: shared > added.length && shared > removed.length };
}

export function columnNames({ columns }: Profile): string[] {
  return columns.map(({ name }) => name);
}

export function countFixes({ columns }: Profile): number {
  return columns.reduce(
    (sum, { rulings, rewrites }) =>
      sum + rewrites.length + rulings.filter(({ to }) => to !== undefined).length,
    0,
  );
}

/** A network of another design cannot run. The rest of a profile or a review still holds, and training starts afresh. */
export function usableNetwork(network: SavedNetwork | undefined): SavedNetwork | undefined {
  try {
    return network && checkSaved(network);
  } catch {
    return undefined;
  }
}

export function packProfile(profile: Profile): Promise<Blob> {
  return pack('profile', profile);
}

/** Throws an `InputError` for a file that is damaged, newer, or no profile. */
export function unpackProfile(file: Blob): Promise<Profile> {
  return unpack<Profile>('profile', file, ({ name, options, columns }) => {
    const isWhole = (column: ProfileColumn): boolean =>
      typeof column.name === 'string' &&
      column.familiar instanceof Uint32Array &&
      Array.isArray(column.rewrites) &&
      column.rulings.every(
        ({ from, where = [] }) => typeof from === 'string' && where.every(([at]) => columns[at]),
      );
    return typeof name === 'string' && typeof options === 'object' && columns.every(isWhole);
  });
}
