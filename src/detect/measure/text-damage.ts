// Damage that shows in a text by itself, and its repair.

// Windows-1252's characters for the bytes 0x80 to 0x9F.
const HIGH_BYTES = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const FOLLOWER = `[\\x80-\\xbf${HIGH_BYTES}]`;
/** UTF-8 that was read as Windows-1252. */
const MISREAD_UTF8 = new RegExp(`[Â-ÅÐÑ]${FOLLOWER}|[âï]${FOLLOWER}{2}|ðŸ${FOLLOWER}{2}`, 'g');
/** The apostrophe of Mac Roman, read as Windows-1252. A capital Õ never comes before a word's lower-case end. */
const MISREAD_APOSTROPHE = /(?<=[A-Za-z])Õ(?=(?:s|t|d|m|ll|re|ve)\b)/g;
/** A lost character, a control character, or a mark that no Latin letter takes. */
const LOST = /\uFFFD|ï¿½|[^\P{Cc}\t\n\r]|\p{Co}|(?<=[A-Za-z])[\u0316-\u0322\u0329-\u036f]/u;
const INVISIBLE = /[\u200b\u2060\ufeff\u00ad]/g;
const ESCAPES: Record<string, string> = {
  amp: '&',
  nbsp: ' ',
  quot: '"',
  lt: '<',
  gt: '>',
  apos: "'",
  '#39': "'",
  '#039': "'",
};
const ESCAPE = /&(amp|nbsp|quot|lt|gt|apos|#0?39);|(?<=\p{L})(?:''|\\')(?=\p{L})/gu;

function reread(run: string): string {
  const bytes = Uint8Array.from(run, (character) =>
    HIGH_BYTES.includes(character) ? 0x80 + HIGH_BYTES.indexOf(character) : character.charCodeAt(0),
  );
  return new TextDecoder().decode(bytes);
}

export function repairEncoding(text: string): string {
  const repaired = text.replace(MISREAD_UTF8, reread).replace(MISREAD_APOSTROPHE, '’');
  // A text that went through the mistake twice needs two rounds.
  return repaired.length < text.length ? repairEncoding(repaired) : repaired;
}

export function hasLostCharacter(text: string): boolean {
  return LOST.test(text);
}

export function removeEscapes(text: string): string {
  return text.replace(ESCAPE, (_, name?: string) => (name ? ESCAPES[name] : "'"));
}

export function tidySpace(text: string): string {
  return text
    .replace(INVISIBLE, '')
    .replace(/[ \t\u00a0\u2000-\u200a\u202f]+/g, ' ')
    .trim();
}
