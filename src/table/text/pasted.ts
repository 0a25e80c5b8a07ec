// Makes a file of text that was pasted.
import type { ReadOptions } from '../sheet';

/** `isFromSpreadsheet` says that the clipboard also holds the text as a table. */
export function pastedFile(text: string, isFromSpreadsheet: boolean): { file: File; options: ReadOptions } {
  const hasTabs = text.includes('\t');
  // One column of cells has no tab to show it. A comma and a space is how people write, not how programs do.
  const isProse =
    text.includes(', ') && !/,(?! )|;/.test(text) && !/^[^\n]*,[^\n]*,/.test(text.slice(0, 1000));
  const isCells = hasTabs || isFromSpreadsheet || isProse;
  // Without a byte order mark, Excel reads UTF-8 as the system's legacy encoding.
  const parts = [/^\uFEFF|^[\0-\x7f]*$/.test(text) ? '' : '\uFEFF', text];
  return {
    file: new File(parts, isCells ? 'pasted.tsv' : 'pasted.csv'),
    options: isCells && !hasTabs ? { delimiter: '\t' } : {},
  };
}
