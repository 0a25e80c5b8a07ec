// Lays a profile over fresh findings: allowed values go quiet, old fixes are proposed, and new categories are named.
import { count, counted } from '../../format-count';
import type { CellFinding, Findings, Kind } from '../../detect/findings';
import { columnName, describeConditions, quote } from '../../detect/wording';
import { isMissing } from '../../table/meaning/missing';
import { cellText, inReadingOrder, type Column, type Table } from '../../table/table';
import { applyFitted, fitToCommonest } from '../../rewrite/fit';
import { describeRewrite } from '../describe-rewrite';
import type { Explanation, Question } from '../suspects';
import { excuseFamiliar } from './familiar';
import { fitProfile, type Profile, type ProfileColumn, type Ruling } from './profile';

const REMEMBERED_SCORE = 0.97;
const NEW_VALUE_SCORE = 0.6;
/** A slip is seldom made this often in just the same way. */
const RECURRENT = 3;
/** Findings that say only that a value is unfamiliar. */
const UNFAMILIAR: Kind[] = ['unexpected', 'new-value'];

/** A fix, or the word that a cell is right. */
type Remembered = Explanation | 'right';

export function applyProfile(profile: Profile, table: Table, findings: Findings): Findings {
  const { matches } = fitProfile(profile, table);
  const found = table.columns.map(() => new Map<number, CellFinding>());
  for (const cell of findings.cells) found[cell.column].set(cell.row, cell);
  const questions: Question[] = [];
  table.columns.forEach(({ values, codes }, column) => {
    const known: ProfileColumn | undefined = profile.columns[matches[column]];
    const asked = findings.columns.filter((question) => question.column === column);
    if (!known || findings.evidence[column]?.role === 'ignored') {
      questions.push(...asked);
      return;
    }
    excuseFamiliar(known.familiar, table, column, findings.evidence[column], found[column]);
    const ofValue = rememberValues(known, table.columns[column]);
    const ofRow = rememberRows(known, table, column, matches);
    for (let row = 0; row < table.rowCount; row++) {
      const remembered = ofRow(row) ?? ofValue.get(values[codes[row]]);
      if (remembered === 'right') found[column].delete(row);
      else if (remembered) {
        const safeFix = remembered.safeFix ?? found[column].get(row)?.safeFix;
        found[column].set(row, { ...remembered, safeFix, row, column, score: REMEMBERED_SCORE });
      }
    }
    for (const question of asked) {
      // A "no" for the commonest value was a "no" to the question.
      if (ofValue.get(question.changes[0]?.[0]) === 'right') continue;
      const changes = question.changes.filter(([from]) => !ofValue.has(from));
      if (changes.length > 0 || question.changes.length === 0) questions.push({ ...question, changes });
    }
    if (known.categories) {
      const familiar = new Set([...known.categories, ...ofValue.keys()]);
      questions.push(...nameNewValues(table, column, familiar, found[column]));
    }
  });
  const cells = found.flatMap((byRow) => [...byRow.values()]).sort(inReadingOrder);
  return { ...findings, cells, columns: questions };
}

function rememberedFix(to: string, reason: string, conditions?: Explanation['conditions']): Explanation {
  return { kind: 'learned', reason, suggestions: [to], conditions, remembered: true };
}

function rememberRuling(
  { from, to, safe }: Ruling,
  place: string = '',
  conditions?: Explanation['conditions'],
): Remembered {
  if (to === undefined) return 'right';
  const reason = `The profile remembers changing ${quote(from)} to ${quote(to)}${place}.`;
  return { ...rememberedFix(to, reason, conditions), safeFix: safe ? to : undefined };
}

/** What holds for a text in any row. A ruling comes before a rewrite. */
function rememberValues({ rulings, rewrites }: ProfileColumn, column: Column): Map<string, Remembered> {
  const remembered = new Map<string, Remembered>();
  for (const stored of rewrites) {
    const rewrite = stored.forms ? stored : fitToCommonest(stored, column);
    const reason = `The profile remembers this change: ${describeRewrite(rewrite)}.`;
    for (const text of column.values) {
      const to = remembered.has(text) ? undefined : applyFitted(rewrite, text);
      if (to !== undefined) remembered.set(text, rememberedFix(to, reason));
    }
  }
  for (const ruling of rulings) if (!ruling.where) remembered.set(ruling.from, rememberRuling(ruling));
  return remembered;
}

/** What holds under a condition. A ruling whose condition names a column that has gone no longer fits. */
function rememberRows(
  { rulings }: ProfileColumn,
  table: Table,
  column: number,
  matches: number[],
): (row: number) => Remembered | undefined {
  const keysOfValue = new Map<string, Map<string, number[]>>();
  const remembered = new Map<string, Remembered>();
  for (const ruling of rulings) {
    const { from, where } = ruling;
    if (!where) continue;
    const conditions = where.map(([at, value]) => ({ column: matches.indexOf(at), value }));
    const key = conditions.map((condition) => condition.column);
    if (key.includes(-1)) continue;
    keysOfValue.set(from, (keysOfValue.get(from) ?? new Map()).set(String(key), key));
    const cells = JSON.stringify([from, key, ...conditions.map(({ value }) => value)]);
    remembered.set(
      cells,
      rememberRuling(ruling, ` in rows with ${describeConditions(table, conditions)}`, conditions),
    );
  }
  return (row) => {
    const text = cellText(table, row, column);
    for (const key of keysOfValue.get(text)?.values() ?? []) {
      const found = remembered.get(JSON.stringify([text, key, ...key.map((at) => cellText(table, row, at))]));
      if (found) return found;
    }
    return undefined;
  };
}

/** Takes out of `found` the cells whose only fault is a new category, and asks one question in their place. */
function nameNewValues(
  table: Table,
  column: number,
  familiar: Set<string>,
  found: Map<number, CellFinding>,
): Question[] {
  const { values, codes, counts } = table.columns[column];
  const isNew = values.map((text) => !familiar.has(text) && !isMissing(text));
  const unflagged = counts.slice();
  for (const [row, finding] of found) {
    const code = codes[row];
    if (isNew[code] && UNFAMILIAR.includes(finding.kind)) {
      const reason = `${quote(values[code])} is a new value: the profile has not seen it in this column.`;
      if (counts[code] >= RECURRENT) found.delete(row);
      else found.set(row, { ...finding, kind: 'new-value', reason });
    }
    if (found.has(row)) unflagged[code]--;
  }
  const fresh = [...values.keys()].filter((code) => isNew[code] && unflagged[code] > 0);
  if (fresh.length === 0) return [];
  fresh.sort((a, b) => counts[b] - counts[a]);
  const named = fresh.slice(0, 3).map((code) => `${quote(values[code])} (${counted(counts[code], 'row')})`);
  const rest = fresh.length > named.length ? ` and ${count(fresh.length - named.length)} more` : '';
  const what = fresh.length === 1 ? 'a new value' : 'new values';
  const reason = `${columnName(table, column)} has ${what} that the profile has not seen: ${named.join(', ')}${rest}.`;
  const texts = fresh.map((code) => values[code]);
  return [{ column, score: NEW_VALUE_SCORE, kind: 'new-value', reason, changes: [], values: texts }];
}
