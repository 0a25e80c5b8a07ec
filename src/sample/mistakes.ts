// The ways in which the sample's cells go wrong, one for each kind of fault that the detector names.
import { pick, type Random } from '../random';
import { ORDER_HEADER, type OrderColumn } from './orders';

interface Scene {
  random: Random;
  row: string[];
  /** The same column's text in some other row. */
  elsewhere: string;
}

interface Mistake {
  kind: string;
  columns: OrderColumn[];
  /** The spoiled text, or the same text where this mistake cannot happen to it. */
  spoil(text: string, scene: Scene): string;
}

/** People repeat their typos, so a text has only two, which also gives the review its groups. */
function mistype(text: string, { random }: Scene): string {
  const at = Math.floor(text.length / 2);
  return random() < 0.7
    ? text.slice(0, at) + text.slice(at + 1)
    : text.slice(0, 1) + text[2] + text[1] + text.slice(3);
}

/** UTF-8 bytes read as Latin-1. */
function garble(text: string): string {
  return String.fromCharCode(...new TextEncoder().encode(text));
}

export const MISTAKES: Mistake[] = [
  { kind: 'typo', columns: ['City', 'Product'], spoil: mistype },
  { kind: 'dependency', columns: ['State', 'City'], spoil: (_, { elsewhere }) => elsewhere },
  { kind: 'case', columns: ['State', 'Status'], spoil: (text) => text.toLowerCase() },
  { kind: 'missing', columns: ['City', 'Category'], spoil: () => '' },
  { kind: 'leading-zeros', columns: ['ZIP'], spoil: (text) => text.replace(/^0+/, '') },
  { kind: 'format', columns: ['Ordered'], spoil: (text) => text.replace(/(\d+)-(\d+)-(\d+)/, '$2/$3/$1') },
  { kind: 'spacing', columns: ['Shop'], spoil: (text) => text.replace(' ', '  ') },
  { kind: 'placeholder', columns: ['Category', 'State'], spoil: () => 'N/A' },
  { kind: 'encoding', columns: ['City', 'Product'], spoil: garble },
  { kind: 'error-value', columns: ['Price'], spoil: (_, { random }) => pick(random, ['#REF!', '#VALUE!']) },
  { kind: 'misplaced', columns: ['State'], spoil: (_, { row }) => row[ORDER_HEADER.indexOf('City')] },
  { kind: 'sentinel', columns: ['Quantity'], spoil: () => '9999' },
  { kind: 'outlier', columns: ['Price'], spoil: (text) => (Number(text) * 100).toFixed(2) },
  { kind: 'mangled-id', columns: ['Order ID'], spoil: (text) => Number(text).toExponential(2).toUpperCase() },
  { kind: 'typo', columns: ['Status', 'Shop'], spoil: mistype },
  { kind: 'dependency', columns: ['Category', 'Price'], spoil: (_, { elsewhere }) => elsewhere },
];

/** A column of `mistake`, as an index in the header. */
export function pickColumn(random: Random, mistake: Mistake): number {
  return ORDER_HEADER.indexOf(pick(random, mistake.columns));
}
