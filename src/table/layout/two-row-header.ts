// Survey exports name their columns in two rows: a question, and under it the options that it spans.
import { isBlank } from '../meaning/missing';
import { columnTexts, isLabels, typeOfColumn, type SampleRow } from './sample';

/** Whether `options` completes `questions`, and is neither a header by itself nor data like the rows `below`. */
export function areQuestionsAndOptions(questions: string[], options: string[], below: SampleRow[]): boolean {
  if (below.length < 2 || isBlank(questions[0] ?? '') || !isLabels(questions) || !isLabels(options))
    return false;
  const repeated = repeatedLabels(options);
  const isSpanned = (column: number): boolean =>
    isBlank(questions[column] ?? '') && !isBlank(options[column]);
  const lacksNames = questions.some(
    (question, column) => !isBlank(question) && isBlank(options[column] ?? ''),
  );
  if (repeated.size === 0 && !(lacksNames && options.some((_, column) => isSpanned(column)))) return false;
  let signs = 0;
  for (const [column, option] of options.entries()) {
    if (isBlank(option)) continue;
    const texts = columnTexts(below, column);
    // A box that was ticked repeats its option, and one that was not is blank.
    const isTickBox =
      texts.length > 0 && texts.length < below.length && texts.every((text) => text === option);
    if (texts.includes(option) && !isTickBox) return false;
    const isLabel = texts.length > 0 && typeOfColumn(texts) !== 'text';
    if (isSpanned(column) ? isTickBox || isLabel : /^(open-ended )?response$/i.test(option)) signs++;
  }
  return signs > 0;
}

/** "Which tools do you use?: Excel". Under a question with one column, a label that others have too adds nothing. */
export function joinedNames(questions: string[], options: string[]): string[] {
  const repeated = repeatedLabels(options);
  let question = '';
  return Array.from({ length: Math.max(questions.length, options.length) }, (_, column) => {
    const [own = '', option = ''] = [questions[column], options[column]];
    if (!isBlank(own)) question = own;
    const standsAlone =
      !isBlank(own) && (!isBlank(questions[column + 1] ?? '') || isBlank(options[column + 1] ?? ''));
    if (isBlank(option) || (standsAlone && (repeated.has(option) || /response$/i.test(option)))) return own;
    return `${question.replace(/:$/, '')}: ${option}`;
  });
}

function repeatedLabels(cells: string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(cells.filter((text) => !isBlank(text) && seen.size === seen.add(text).size));
}
