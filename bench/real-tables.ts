// The scores on tables with real errors, as Markdown.
import { sumOf, quantile } from '../src/math';
import { figure, markdownTable } from './markdown';
import type { FixedScore, MessyScore } from './real-errors';
import { mean } from './score';

/** Each kind of error in each table counts once. */
export function meanRecall(scores: FixedScore[]): number {
  return mean(scores.flatMap(({ recalls }) => Object.values(recalls)));
}

export function fixedTable(scores: Record<string, FixedScore>): string {
  const all = Object.values(scores);
  const others = all.map((score) => score.others);
  return markdownTable(
    ['Table', 'Recall', 'Other findings', 'Of them, applied'],
    [
      ...Object.entries(scores).map(([name, score]) => [
        name,
        figure(meanRecall([score]), 2),
        `${score.others}`,
        `${score.applied}`,
      ]),
      [
        '**all**',
        figure(meanRecall(all), 2),
        `${sumOf(others, Number)} (median ${quantile(others, 0.5)})`,
        `${sumOf(all, ({ applied }) => applied)}`,
      ],
    ],
  );
}

export function messyTable(scores: Record<string, MessyScore>): string {
  const cellsOf = (among: MessyScore[]): string[] =>
    (['wrong', 'right', 'harmful'] as const).map((label) =>
      [0, 1].map((at) => sumOf(among, (score) => score[label][at])).join(' of '),
    );
  return markdownTable(
    ['Table', 'Wrong cells still found', 'Right cells still flagged', 'Harmful fixes still offered'],
    [
      ...Object.entries(scores).map(([name, score]) => [name, ...cellsOf([score])]),
      ['**all**', ...cellsOf(Object.values(scores))],
    ],
  );
}
