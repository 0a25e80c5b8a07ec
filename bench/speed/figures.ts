// What one run measured, and how runs are laid out as Markdown.
import { markdownTable } from '../markdown';

/** By row label. Undefined where a figure could not be measured. */
export type Figures = Record<string, string | undefined>;

const STAGES = ['read', 'embed', 'compile', 'train', 'score', 'evidence', 'group', 'save', 'export'];

export function seconds(value: number | undefined): string | undefined {
  return value === undefined ? undefined : `${value.toFixed(2)} s`;
}

export function megabytes(bytes: number | undefined): string | undefined {
  return bytes === undefined ? undefined : `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;
}

export function stageFigures(secondsOfStage: Record<string, number>): Figures {
  return Object.fromEntries(STAGES.map((stage) => [stage, seconds(secondsOfStage[stage])]));
}

/** One column for each run. A row that no run measured is left out. */
export function tableOfRuns(title: string, runs: Map<string, Figures>): string {
  const figures = [...runs.values()];
  const labels = [...new Set(figures.flatMap(Object.keys))].filter((label) =>
    figures.some((run) => run[label]),
  );
  const rows = labels.map((label) => [label, ...figures.map((run) => run[label] ?? '')]);
  return markdownTable([title, ...runs.keys()], rows);
}
