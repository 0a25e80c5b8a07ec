// The fixes that are never offered, however likely.
import { isMissing } from '../../table/meaning/missing';
import { looksLikeFormula } from '../../table/safe-csv';
import type { Fix } from '../check';
import { FAMILIAR, foldWord, type Lexicon } from '../knowledge/lexicon';
import { tokensBeyond, tokensOf } from '../measure/likeness';

/** Signs, units and qualifiers that are not words. A hyphen counts only as a minus sign. */
const SIGNS = /[<>≤≥~±+%°\p{Sc}]|(?<![\p{L}\p{N}])[-−](?=\d)|\((?=[\d.,]+\))/gu;

const LIST = /\p{L} ?[,;/(] ?\p{L}/u;

function isSubsequence(part: string, whole: string): boolean {
  let found = 0;
  for (const character of whole) if (character === part[found]) found++;
  return found >= part.length;
}

export function isHarmful(text: string, fix: Fix, lexicon: Lexicon): boolean {
  if ((fix.text === text && !fix.retypes) || looksLikeFormula(fix.text)) return true;
  if (fix.basis === 'same' || fix.basis === 'moved' || fix.text === '' || isMissing(text)) return false;
  if (text.match(SIGNS)?.some((sign) => !fix.text.includes(sign)) && /\d/.test(text)) return true;
  if (text.endsWith('?') && fix.basis === 'respelt' && !fix.text.endsWith('?')) return true;
  const [lost, gained] = [tokensBeyond(text, fix.text), tokensBeyond(fix.text, text)];
  // `United States, Israel` says more than `United States`, and `3 months` more than `3`.
  const onlyDrops = lost.length > 0 && gained.length === 0;
  if (onlyDrops && tokensOf(text).length > tokensOf(fix.text).length) return true;
  const isRealWord = (word: string): boolean => lexicon.lookUp(foldWord(word)).commonness >= FAMILIAR;
  // A list or a remark is more than the one value that other rows would put in its place.
  if (fix.basis === 'inferred') return LIST.test(text) && !LIST.test(fix.text) && lost.some(isRealWord);
  if (!isSubsequence(text.replace(/\D/g, ''), fix.text.replace(/\D/g, ''))) return true;
  // A space, or a stray key between two digits, only splits a token.
  const isRespaced = lost.join('').replace(/(?<=\d)[^\dx](?=\d)/, '') === gained.join('');
  return !isRespaced && lost.length > 0 && lost.every((word) => isRealWord(word) || /\d/.test(word));
}
