// Streams the XML of a workbook's part. Names lose their namespace prefix, which differs from writer to writer.
import { Parser } from 'saxen';
import { LIMITS, overLimit } from '../limits';
import { damaged, textPieces, type Part } from './zip';

export type Attributes = Record<string, string | undefined>;

export interface XmlHandlers {
  /** Attribute values still hold their entities. */
  open(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
/** The parser holds an unfinished tag or text whole. The longest entity for one character takes ten. */
const LONGEST_TOKEN = 10 * LIMITS.cellLength;

/** saxen's own decoder breaks characters beyond U+FFFF, such as emoji. */
export function decodeEntities(text: string = ''): string {
  if (!text.includes('&')) return text;
  return text.replace(
    /&(?:#(\d+|x[\da-fA-F]+)|(amp|lt|gt|quot|apos));/g,
    (_, code?: string, name?: string) =>
      name ? ENTITIES[name] : String.fromCodePoint(Math.min(Number(`0${code}`), 0x10ffff)),
  );
}

/** Each step parses one more piece, so that a caller can stop early. */
export function* streamXml(part: Part, { open, close, text }: XmlHandlers): Generator<void> {
  let unparsed = 0;
  const parser = new Parser()
    .on('openTag', (name, attributes) => {
      unparsed = 0;
      open(localName(name), attributes);
    })
    .on('closeTag', (name) => close?.(localName(name)))
    // XML reads every kind of line end as a line feed.
    .on('text', (raw) => text?.(decodeEntities(raw.includes('\r') ? raw.replace(/\r\n?/g, '\n') : raw)))
    .on('cdata', (raw) => text?.(raw))
    .on('error', () => {
      throw damaged(`${part.name} is not valid XML`);
    });
  for (const piece of textPieces(part)) {
    unparsed += piece.length;
    parser.write(piece);
    if (unparsed > LONGEST_TOKEN) throw overLimit('cellLength');
    yield;
  }
  parser.end();
}

export function parseXml(part: Part, handlers: XmlHandlers): void {
  Array.from(streamXml(part, handlers));
}

export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
