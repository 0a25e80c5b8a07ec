// Parses a command's arguments, and the reading options that the commands share.
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { InputError } from '../input-error';
import type { ReadOptions } from '../table/sheet';

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<O extends Options> = ReturnType<typeof parseArgs<{ options: O; allowPositionals: true }>>;

export const READ_OPTIONS = {
  encoding: { type: 'string' },
  delimiter: { type: 'string' },
  'lines-before-header': { type: 'string' },
  header: { type: 'boolean' },
  'no-header': { type: 'boolean' },
  'lines-after-header': { type: 'string' },
  'footer-lines': { type: 'string' },
  'trust-quotes': { type: 'boolean' },
  sheet: { type: 'string' },
} satisfies Options;

const DELIMITER_NAMES = new Map(
  Object.entries({ comma: ',', semicolon: ';', tab: '\t', '\\t': '\t', pipe: '|', space: ' ' }),
);

/** `usage` is the command's name and then the names of its positional arguments. */
export function parseCommand<O extends Options>(usage: string, args: string[], options: O): Parsed<O> {
  let parsed: Parsed<O>;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new InputError(`${(error as Error).message.split(/\.\s/)[0]}. See oddcell --help.`);
  }
  const expected = usage.split(' ').slice(1);
  const { positionals } = parsed;
  if (positionals.length === expected.length) return parsed;
  const fault =
    positionals.length < expected.length
      ? `${expected[positionals.length]} is missing`
      : `Unexpected argument “${positionals[expected.length]}”`;
  throw new InputError(`${fault}. Usage: oddcell ${usage} [options]`);
}

export function wholeNumber(
  option: string,
  text: string | undefined,
  most: number = 2 ** 31 - 1,
): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new InputError(`--${option} takes a whole number from 0 to ${most}, not “${text}”.`);
}

/** Holds only the options that were given. */
export function readOptionsFrom(values: Parsed<typeof READ_OPTIONS>['values']): ReadOptions {
  if (values.header && values['no-header']) throw new InputError('Give --header or --no-header, not both.');
  const options: ReadOptions = {
    encoding: values.encoding,
    delimiter: DELIMITER_NAMES.get(values.delimiter ?? '') ?? values.delimiter,
    linesBeforeHeader: wholeNumber('lines-before-header', values['lines-before-header']),
    hasHeader: values['no-header'] ? false : values.header,
    linesAfterHeader: wholeNumber('lines-after-header', values['lines-after-header']),
    footerLines: wholeNumber('footer-lines', values['footer-lines']),
    trustQuotes: values['trust-quotes'],
    sheet: values.sheet,
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}
