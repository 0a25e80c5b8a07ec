// A link whose cell shows its address follows a correction of that address. A link goes with its cell's text.
import { columnLetters } from '../sheet';
import { escapeAttribute } from './cell-text';
import { areaOf, cornersOf, type Area } from './references';
import { attribute, withAttribute } from './tags';
import { decodeEntities } from './xml';

/** By row number, and then by column. */
export type TextChanges = Map<number, 'dropped' | Map<number, { before: string; after: string }>>;

/** A worksheet's links are in its tail, and their targets in its list of relationships. */
export interface LinkedXml {
  tail: string;
  relationships: string;
}

const LINK = /<((?:\w+:)?hyperlink)(\s[^>]*?)(?:\/>|>.*?<\/\1>)/gs;
const NO_LINKS = /<((?:\w+:)?hyperlinks)(\s[^>]*)?>\s*<\/\1>/;
const TARGET = /<((?:\w+:)?Relationship)(\s[^>]*?)(?:\/>|>\s*<\/\1>)/g;
const TARGET_ID = /(\s\w+:id\s*=\s*["'])([^"']*)/;
/** A link over a larger range belongs to no one cell. */
const MOST_CELLS = 10_000;

export function followLinks({ tail, relationships }: LinkedXml, changes: TextChanges): LinkedXml {
  const targets = new Map<string, string>();
  for (const [, , attributes] of relationships.matchAll(TARGET))
    targets.set(attribute(attributes, 'Id') ?? '', attributes);
  const added = new Map<string, string[]>();
  const [touched, used] = [new Set<string>(), new Set<string>()];

  const followed = tail.replace(LINK, (whole, tag: string, attributes: string) => {
    const id = TARGET_ID.exec(attributes)?.[2] ?? '';
    const cells = cellsOf(areaOf(cornersOf(attribute(attributes, 'ref') ?? '')));
    const changeAt = ([row, column]: number[]): { before: string; after: string } | undefined => {
      const change = changes.get(row);
      return change === 'dropped' ? { before: '', after: '' } : change?.get(column);
    };
    if (!cells.some(changeAt)) {
      used.add(id);
      return whole;
    }
    touched.add(id);
    const oldTarget = decodeEntities(attribute(targets.get(id) ?? '', 'Target'));
    const links = cells.map(([row, column]) => {
      const change = changeAt([row, column]);
      const target = change ? newTarget(oldTarget, change.before, change.after) : oldTarget;
      if (target === undefined) return '';
      let own = withAttribute(attributes, 'ref', `${columnLetters(column)}${row}`);
      if (change) own = withAttribute(own, 'display', undefined);
      if (target === oldTarget) used.add(id);
      else {
        let newId = `${id}_${row}_${column}`;
        while (targets.has(newId)) newId += '_';
        const entry = withAttribute(
          withAttribute(targets.get(id)!, 'Id', newId),
          'Target',
          escapeAttribute(target),
        );
        added.set(id, [...(added.get(id) ?? []), entry]);
        own = own.replace(TARGET_ID, (_, opening: string) => opening + newId);
      }
      return `<${tag}${own}/>`;
    });
    return links.join('');
  });
  if (touched.size === 0) return { tail, relationships };
  return {
    tail: followed.replace(NO_LINKS, ''),
    relationships: relationships.replace(TARGET, (whole, tag: string, attributes: string) => {
      const id = attribute(attributes, 'Id') ?? '';
      const fresh = (added.get(id) ?? []).map((entry) => `<${tag}${entry}/>`).join('');
      return touched.has(id) && !used.has(id) ? fresh : whole + fresh;
    }),
  };
}

function cellsOf({ top, bottom, left, right }: Area): number[][] {
  const width = right - left + 1;
  const length = width * (bottom - top + 1);
  if (length > MOST_CELLS) return [];
  return Array.from({ length }, (_, at) => [top + Math.floor(at / width), left + (at % width)]);
}

/** Nothing where the link goes. A new text is linked only as a mail or web address, whatever else it may look like. */
function newTarget(target: string, before: string, after: string): string | undefined {
  const text = after.trim();
  if (text === '') return undefined;
  const [, scheme = '', address, query = ''] = /^(mailto:|https?:\/\/)?(.*?)(\?subject=.*)?$/is.exec(target)!;
  const bare = (url: string): string => url.toLowerCase().replace(/^(mailto:|https?:\/\/)|\/$|\s|%20/g, '');
  // Any other text is a label, and correcting it changes nothing of where the link leads.
  if (address === '' || bare(address) !== bare(before)) return target;
  if (bare(text) === bare(before) && !/\s|%20/.test(address) && !text.includes(':')) return target;
  if (/^(mailto:|https?:\/\/)\S+$/i.test(text)) return text;
  if (/^mailto:$/i.test(scheme)) return /^[^\s@:]+@[^\s@:]+$/.test(text) ? scheme + text + query : undefined;
  return scheme && /^[\p{L}\d-]+\.[^\s@]+$/u.test(text) ? scheme + text : undefined;
}
