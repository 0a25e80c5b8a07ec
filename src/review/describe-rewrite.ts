// A rewrite in the user's words.
import { quote } from '../detect/wording';
import type { Rewrite } from '../rewrite/rewrite';

/** Follows "The same change: ". */
export function describeRewrite(rewrite: Rewrite): string {
  switch (rewrite.type) {
    case 'number':
      return rewrite.scale === 1 ? 'write the plain number' : `multiply the number by ${rewrite.scale}`;
    case 'marks':
      return 'write the number with those marks between its digits';
    case 'date':
      return `write the date like ${quote(rewrite.like)}`;
    case 'template':
      return 'write the parts in that form';
    case 'trim':
      return 'remove the stray spaces';
    case 'case':
      return `write it in ${rewrite.to} case`;
    case 'pad':
      return rewrite.width === 1 ? 'drop the leading zeros' : `pad it with zeros to ${rewrite.width} digits`;
    case 'cut':
      return `drop that ${rewrite.at === 'end' ? 'ending' : 'opening'}`;
    case 'replace': {
      const { find, put, at } = rewrite;
      const place = at === 'start' || at === 'end' ? ` at the ${at}` : '';
      return put === ''
        ? `remove ${quote(find)}${place}`
        : `replace ${quote(find)}${place} with ${quote(put)}`;
    }
  }
}
