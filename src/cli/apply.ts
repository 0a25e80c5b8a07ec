// `oddcell apply`: a file with the actions of a findings file carried out.
import { counted } from '../counting';
import { InputError } from '../input-error';
import { editsFromFindings } from '../pipeline/findings-file';
import { UnencodableError } from '../table/text/encoding';
import { writeSheet } from '../table/write-sheet';
import { parseCommand, READ_OPTIONS, readOptionsFrom } from './arguments';
import { checkOutput, loadSheet, saveAtomically, withFile } from './files';
import { print, tell } from './terminal';

export async function apply(args: string[]): Promise<void> {
  const { values, positionals } = parseCommand('apply FILE FINDINGS', args, {
    ...READ_OPTIONS,
    output: { type: 'string', short: 'o' },
    utf8: { type: 'boolean' },
  });
  const [path, findingsPath] = positionals;
  const output = values.output === '-' ? undefined : values.output;
  if (output !== undefined) await checkOutput(output, [findingsPath]);
  const sheet = await loadSheet(path, readOptionsFrom(values));
  if (sheet.reading.format === 'xlsx' && output === undefined && process.stdout.isTTY) {
    throw new InputError('A workbook cannot be shown in a terminal. Name a file for it with -o.');
  }
  const findings = await loadSheet(findingsPath, { hasHeader: true, linesAfterHeader: 0, footerLines: 0 });
  const edits = await withFile(findingsPath, () => editsFromFindings(sheet.table, findings));
  const cleaned = await writeSheet(sheet, edits, { utf8: values.utf8 }).catch((error) => {
    if (!(error instanceof UnencodableError)) throw error;
    throw new InputError(`${error.message} Add --utf8 to convert the file. Nothing was changed.`);
  });
  if (output === undefined) return print(cleaned);
  await saveAtomically(output, cleaned);
  const dropped = new Set(edits.droppedRows).size;
  tell(
    `Wrote ${output}: ${counted(edits.cells.length, 'cell')} changed, ${counted(dropped, 'row')} dropped.`,
  );
}
