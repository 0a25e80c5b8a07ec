// The judge's second layer: it weighs all of a cell's evidence, in the light of how dirty the table shows itself to be.
import { clamp, logit, sigmoid, sumOf } from '../../math';
import type { Direction } from '../check';
import { ALL_CHECKS } from '../checks';
import { countWhere, rowsWhere } from '../context/groups';
import type { Votes } from '../context/votes';
import { onceForTable, recordOf, type Steps, type TableContext } from '../context/table-context';
import { rareCellsBeside } from '../measure/rare-rows';
import { isPlain, type Evidence, type Judged } from './observations';
import { predict } from './trees';
import type { Weights } from './weights';

/** A cell with evidence against it. */
export interface Candidate {
  row: number;
  /** Whether it stands for all the rows of its record. */
  isRecord: boolean;
  /** Strongest first. */
  judged: Judged[];
}

/** The score of a cell that is no candidate. */
export const UNSUSPECTED = 0.001;
const ABSENT = logit(UNSUSPECTED);
/** From this chance up, a cell counts towards the dirt of its row, its column and its table. */
const LIKELY = 0.5;
const RARE_THING = 2;
const JUDGED_CHECKS = ALL_CHECKS.filter((check) => !isPlain(check)).map(({ name }) => name);

const OVERVIEW = {
  strongest: 1,
  second: 1,
  support: -1,
  /** The most that any check found another column to explain. */
  explained: -1,
  'value share': 0,
  'rare in row': -1,
  'table rows': 0,
  'table columns': 0,

  'has trusted': 0,
  /** The column's other values that are likely wrong: their share of its records, and by how many checks. */
  'column error rate': 0,
  'column error checks': 1,
  /** The column's candidates with the same strongest check, and the share of them that are likely wrong. */
  peers: 0,
  'peers likely': 0,
  /** How many different values those hold. In a tidy table, many show that the check does not suit the column. */
  'likely values': 0,
  /** Of the other columns, gaps aside: the mean error rate, and the share that have several errors. */
  'table error rate': 1,
  'dirty columns': 1,
  /** The same for misspellings alone, which tell carelessness from a table that is merely varied. */
  'table typo rate': 1,
  'mistyped columns': 1,
  /** The row's other likely faults of format, and the share of the peers in a row with two or more: rows from elsewhere. */
  'row formats': 1,
  'peers in foreign rows': 1,
} satisfies Record<string, Direction>;

export const CELL_INPUTS: Record<string, Direction> = {
  ...OVERVIEW,
  ...Object.fromEntries(JUDGED_CHECKS.map((name) => [name, 1])),
};

export function findCandidates(context: TableContext, column: number, evidence: Evidence): Candidate[] {
  const { codes, values } = context.columns[column];
  const isObserved = new Uint8Array(values.length);
  for (const code of evidence.value.keys()) isObserved[code] = 1;
  const candidateAt = (row: number, own: Judged[] = []): Candidate => ({
    row,
    isRecord: own.length === 0,
    judged: own
      .concat(evidence.value.get(codes[row]) ?? [], evidence.record.get(recordOf(context, row)) ?? [])
      .sort((a, b) => b.chance - a.chance),
  });
  const candidates: Candidate[] = [];
  const { firstRows } = context;
  for (let at = 0; evidence.value.size > 0 && at < firstRows.length; at++) {
    const row = firstRows[at];
    if (isObserved[codes[row]] && !evidence.record.has(row)) candidates.push(candidateAt(row));
  }
  for (const row of evidence.record.keys()) candidates.push(candidateAt(row));
  for (const [row, own] of evidence.row) candidates.push(candidateAt(row, own));
  return candidates;
}

export function logOddsOf({ chance }: Judged): number {
  return logit(clamp(chance, UNSUSPECTED, 1 - UNSUSPECTED));
}

/** Plain faults say little about how careful the rest of a table is. */
function isLikely({ judged }: Candidate): boolean {
  return judged[0].chance >= LIKELY && !judged.some((each) => each.isPlain);
}

function isMisformatted({ judged }: Candidate): boolean {
  return judged[0].observation.kind === 'format';
}

function isTypo({ judged }: Candidate): boolean {
  return judged.some(
    ({ observation, chance, fixChance }) =>
      observation.fix?.basis === 'respelt' && chance * fixChance >= LIKELY,
  );
}

/** Gives, for each column, a function that lays a candidate out in the order of `CELL_INPUTS`. It reuses one array. */
export function createCellReader(
  context: TableContext & { votes?: Votes[] },
  candidates: Candidate[][],
): (column: number) => (candidate: Candidate) => Float32Array {
  const { columns, firstRows } = context;
  const records = countWhere(firstRows, (row) => row >= context.trustedRows);
  const rowFormats = new Uint16Array(context.rowCount);
  const errors = candidates.map((found, column) => {
    const { codes, missing } = columns[column];
    const likely = found.filter(isLikely);
    for (const { row } of likely.filter(isMisformatted)) rowFormats[row]++;
    const ofValue = new Map<number, number>();
    for (const { row } of likely) ofValue.set(codes[row], (ofValue.get(codes[row]) ?? 0) + 1);
    // One value that fills many rows is one decision.
    const rate = sumOf(ofValue.values(), Math.sqrt) / (records + 50);
    const valuesOf = (among: Candidate[]): number => new Set(among.map(({ row }) => codes[row])).size;
    // Neither a gap nor a rare thing's row shows carelessness.
    const filled = likely.filter(
      ({ row }) => !missing[codes[row]] && rareCellsBeside(context, column, row) < RARE_THING,
    );
    const typos = valuesOf(filled.filter(isTypo));
    return {
      ofValue,
      rate,
      filledRate: (rate * filled.length) / (likely.length || 1),
      wrongValues: valuesOf(filled),
      typos,
      checks: new Set(likely.map(({ judged }) => judged[0].check)).size,
    };
  });
  const capped = ({ filledRate }: (typeof errors)[number]): number => Math.min(filledRate, 0.03);
  const isDirty = ({ wrongValues }: (typeof errors)[number]): boolean => wrongValues >= 3;
  const [totalRate, dirtyColumns] = [sumOf(errors, capped), sumOf(errors, isDirty)];
  const typoRate =
    sumOf(errors, ({ typos }) => Math.min(0.03, Math.max(0, typos - 1) / (records + 50))) / columns.length;
  const mistypedColumns = sumOf(errors, ({ typos }) => typos >= 3) / columns.length;
  const inputs = new Float32Array(Object.keys(CELL_INPUTS).length);
  const firstCheck = Object.keys(OVERVIEW).length;

  return (column) => {
    const { codes, counts } = columns[column];
    const own = errors[column];
    const otherFormats = (candidate: Candidate): number =>
      rowFormats[candidate.row] - Number(isLikely(candidate) && isMisformatted(candidate));
    const peers = new Map<
      string,
      { all: number; likely: number; likelyValues: Set<number>; inForeignRows: number }
    >();
    for (const candidate of candidates[column]) {
      const { check } = candidate.judged[0];
      const tally =
        peers.get(check) ??
        peers.set(check, { all: 0, likely: 0, likelyValues: new Set(), inForeignRows: 0 }).get(check)!;
      tally.all++;
      tally.likely += Number(isLikely(candidate));
      if (isLikely(candidate)) tally.likelyValues.add(codes[candidate.row]);
      tally.inForeignRows += Number(otherFormats(candidate) >= 2);
    }
    return (candidate) => {
      const { row, judged } = candidate;
      const { all, likely, likelyValues, inForeignRows } = peers.get(judged[0].check)!;
      const second = judged.find(({ check }) => check !== judged[0].check);
      const overview: Record<keyof typeof OVERVIEW, number> = {
        strongest: logOddsOf(judged[0]),
        second: second ? logOddsOf(second) : ABSENT,
        support: context.votes?.[column].support[recordOf(context, row)] ?? 0,
        explained: Math.max(
          ...judged.map(({ observation: { measured } }) =>
            Number(measured.explainedHere ?? measured.explained ?? 0),
          ),
        ),
        'value share': counts[codes[row]] / context.rowCount,
        'rare in row': rareCellsBeside(context, column, row),
        'table rows': records,
        'table columns': columns.length,

        'has trusted': Number(context.trustedRows > 0),

        'column error rate': own.rate - Math.sqrt(own.ofValue.get(codes[row]) ?? 0) / (records + 50),
        'column error checks': own.checks,
        peers: all / records,
        'peers likely': likely / all,
        'likely values': likelyValues.size,
        'table error rate': (totalRate - capped(own)) / columns.length,
        'dirty columns': (dirtyColumns - Number(isDirty(own))) / columns.length,
        'table typo rate': typoRate,
        'mistyped columns': mistypedColumns,
        'row formats': otherFormats(candidate),
        'peers in foreign rows': inForeignRows / (all + 3),
      };
      inputs.fill(ABSENT).set(Object.values(overview));
      for (const each of judged.toReversed())
        inputs[firstCheck + JUDGED_CHECKS.indexOf(each.check)] = logOddsOf(each);
      return inputs;
    };
  };
}

/** One column as the judge leaves it. */
export interface ScoredColumn {
  /** For each of the context's rows, the chance that its cell is wrong. */
  scores: Float32Array;
  candidates: Candidate[];
}

export function* scoreCells(
  context: TableContext & { votes?: Votes[] },
  evidence: Evidence[],
  { cell: trees }: Weights,
): Steps<ScoredColumn[]> {
  const candidates: Candidate[][] = [];
  for (const [column, found] of evidence.entries()) {
    candidates.push(findCandidates(context, column, found));
    yield;
  }
  const readerFor = createCellReader(context, candidates);
  const scored: ScoredColumn[] = [];
  for (const [column, found] of candidates.entries()) {
    const read = readerFor(column);
    const scoreOf = (candidate: Candidate): number => {
      const plain = candidate.judged.find((each) => each.isPlain);
      if (plain || !trees) return (plain ?? candidate.judged[0]).chance;
      return sigmoid(logOddsOf(candidate.judged[0]) + predict(trees, read(candidate)));
    };
    scored.push({ scores: scoreRows(context, found, scoreOf), candidates: found });
    yield;
  }
  return scored;
}

/** The rows that repeat an earlier one. */
const repeatsOf = onceForTable((context) =>
  rowsWhere(context.kindOfRow.map((_, row) => row), (row) => recordOf(context, row) !== row),
);

function scoreRows(context: TableContext,
  candidates: Candidate[],
  scoreOf: (candidate: Candidate) => number,
): Float32Array {
  const scores = new Float32Array(context.rowCount).fill(UNSUSPECTED);
  for (const candidate of candidates) if (candidate.isRecord) scores[candidate.row] = scoreOf(candidate);
  for (const row of repeatsOf(context)) scores[row] = scores[recordOf(context, row)];
  for (const candidate of candidates) if (!candidate.isRecord) scores[candidate.row] = scoreOf(candidate);
  return scores;
}
