// Where a rewrite fits: on texts of the same form as its examples, and only if it gives what they gave.
import { MONTHS } from '../table/meaning/date';
import type { Column } from '../table/table';
import { dayOf } from './date';
import { applyRewrite, type Rewrite } from './rewrite';
import type { Correction } from './template';

export type FittedRewrite = Rewrite & {
  /** The forms of its examples. A profile of version 1 has none. */
  forms?: string[];
  /** Set where the examples all became dates: the orders in which each of them is a real day. */
  dayFirst?: boolean[];
};

const QUANTITY = /^(\D{0,4}?)\d+(?:[.,' ]\d{3})*(?:[.,]\d+)?(\D{0,12})$/;
/** Words that end a name without being part of it. */
const NAME_SUFFIX = /\b(inc|ltd|llc|llp|plc|corp|co|gmbh|ag|sa|jr|sr|ii|iii|iv|phd|md|esq)\b/gi;
/** A word as short as this may be an abbreviation, whose capitals are meant. */
const SHORT_WORD = /^\p{L}{1,4}$/u;

/** A number's sign, currency and unit: `$9m` for `$1.2M`. Nothing for any other text. */
function quantityForm(text: string): string | undefined {
  const [, before, after] = QUANTITY.exec(text.trim()) ?? [];
  return before === undefined
    ? undefined
    : `${before}9${after.replace(/\.$/, '')}`.replace(/\s/g, '').toLowerCase();
}

function isMonth(word: string): boolean {
  return word.length >= 3 && MONTHS.some((month) => month.toLowerCase().startsWith(word));
}

/** A text's words and marks, with any month for a month and any number for a number. A year stays apart. */
function layoutOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/\d+/g, (digits) => (digits.length === 4 ? '9999' : '9'))
    .replace(/\p{L}+/gu, (word) => (isMonth(word) ? 'month' : word));
}

/** What a text must share with an example for the rewrite to mean the same for it. */
export function formOf(rewrite: Rewrite, text: string): string {
  switch (rewrite.type) {
    case 'trim':
      return '';
    case 'number':
    case 'marks':
      return quantityForm(text) ?? text;
    case 'pad':
      return String(text.length);
    case 'case':
      if (SHORT_WORD.test(text) || /\d/.test(text)) return text;
      return text === text.toUpperCase() ? 'upper' : text === text.toLowerCase() ? 'lower' : 'mixed';
    case 'cut': {
      const { at, shape } = rewrite;
      const end = at === 'start' ? text.slice(0, shape.length) : text.slice(-shape.length);
      // A code in capitals, such as a state's, stands for any other. A word stands for itself.
      return quantityForm(text) ?? (shape.includes('a') ? end.replace(/\d/g, '9') : '');
    }
    case 'replace': {
      const { at, find } = rewrite;
      if (at !== 'word') return quantityForm(text) ?? '';
      const words = text.match(/[\p{L}\p{N}]+/gu) ?? [];
      return words
        .flatMap((word, place) =>
          word !== find ? [] : place === words.length - 1 ? 'last' : place === 0 ? 'first' : 'inner',
        )
        .join();
    }
    case 'template':
      if (!/\d/.test(text)) return String(text.toLowerCase().match(NAME_SUFFIX) ?? '');
      return quantityForm(text) ?? layoutOf(text);
    case 'date':
      return layoutOf(text);
  }
}

function isRealDay(text: string, dayFirst: boolean): boolean {
  return !Number.isNaN(dayOf(text, dayFirst));
}

export function fitTo(rewrite: Rewrite, examples: Correction[]): FittedRewrite {
  const forms = [...new Set(examples.map(([from]) => formOf(rewrite, from)))].sort();
  const dayFirst = [false, true].filter((order) => examples.every(([, to]) => isRealDay(to, order)));
  return dayFirst.length > 0 ? { ...rewrite, forms, dayFirst } : { ...rewrite, forms };
}

/** For a rewrite whose examples are not known: the cells of the form that it most often meets stand in for them. */
export function fitToCommonest(rewrite: Rewrite, { values, counts }: Column): FittedRewrite {
  const ofForm = new Map<string, { cells: number; example: Correction }>();
  values.forEach((text, code) => {
    const to = applyRewrite(rewrite, text);
    if (to === undefined) return;
    const form = formOf(rewrite, text);
    if (!ofForm.has(form)) ofForm.set(form, { cells: 0, example: [text, to] });
    ofForm.get(form)!.cells += counts[code];
  });
  const commonest = [...ofForm.values()].sort((a, b) => b.cells - a.cells).slice(0, 1);
  return fitTo(
    rewrite,
    commonest.map(({ example }) => example),
  );
}

export function applyFitted(rewrite: FittedRewrite, text: string): string | undefined {
  const result = applyRewrite(rewrite, text);
  if (result === undefined || !rewrite.forms?.includes(formOf(rewrite, text))) return undefined;
  return (rewrite.dayFirst?.some((order) => isRealDay(result, order)) ?? true) ? result : undefined;
}
