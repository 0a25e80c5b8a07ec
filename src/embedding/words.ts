// Splits a text into the words that fastText is trained on, and later asked about.

/** Lower-cased runs of letters, and runs of digits. Case and punctuation are left to the character half. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}
