// Notices when the texts of a table show that its encoding was guessed wrong. It changes nothing: the user is asked.
import { ENCODINGS } from '../dialects';
import { withoutOverrides } from '../direction';
import type { EncodingDoubt } from '../sheet';
import type { Table } from '../table';
import { createEncoder } from './encoding';

const MOST_SAMPLES = 300;
const LONGEST_SAMPLE = 200;
const NOT_ASCII = /[^\0-\x7f]/;
/** What other encodings look like in Windows-1252, and words of its own languages do not. */
const NOT_WESTERN =
  /[^\0-\x7f]{4}|\p{Ll}(?![A-Z])\p{Lu}|[A-Z](?![A-Z])\p{Lu}\p{Ll}|[A-Za-z][\x80-\x9f‚ƒ„†‡ˆ‰‹›˜¡¢£¤¥¦§¨¬¯±³¶¸¹¼½¾¿÷][a-z]/u;
const NO_WESTERN_LETTER = /[^\0-\x7fÀ-ÿ’]/;

export function doubtEncoding(table: Table, encoding: string): EncodingDoubt | undefined {
  if (encoding.startsWith('utf-')) return undefined;
  const samples = table.columns.flatMap(({ name, values }) =>
    [name, ...values]
      .filter((text) => text.length <= LONGEST_SAMPLE && NOT_ASCII.test(text) && !text.includes('\uFFFD'))
      .slice(0, Math.ceil(MOST_SAMPLES / Math.sqrt(table.columns.length))),
  );
  if (samples.length === 0) return undefined;
  const shown = (text: string): string => `“${withoutOverrides(text).slice(0, 40)}”`;
  const encode = createEncoder(encoding);
  const asUtf8 = (text: string): string => new TextDecoder().decode(encode(text));
  // Text in another encoding is hardly ever valid UTF-8 by chance.
  const misread = samples.filter((text) => !asUtf8(text).includes('\uFFFD'));
  if (misread.length >= samples.length / 2) {
    const message = `The file seems to be UTF-8 with a few damaged letters: read as ${ENCODINGS[encoding]}, ${shown(asUtf8(misread[0]))} becomes ${shown(misread[0])}.`;
    return { message, likely: 'utf-8' };
  }
  const garbled = samples.filter((text) => !misread.includes(text) && NOT_WESTERN.test(text));
  if (encoding !== 'windows-1252' || garbled.length < Math.max(2, samples.length / 3)) return undefined;
  const asMac = (text: string): string => new TextDecoder('macintosh').decode(encode(text));
  const seen = `read as ${ENCODINGS[encoding]}, it has text such as ${shown(garbled[0])}.`;
  return garbled.map(asMac).every((text) => !NOT_WESTERN.test(text) && !NO_WESTERN_LETTER.test(text))
    ? { message: `The file seems to be in Mac Roman: ${seen}`, likely: 'macintosh' }
    : { message: `The file’s encoding is unclear: ${seen}` };
}
