// `oddcell apply`: a file with the actions of a findings file carried out.
import { counted } from '../format-count';
import { InputError } from '../input-error';
import { editsFromFindings } from '../pipeline/findings-edits';
import { cellAddress, type Edits, type Sheet } from '../table/sheet';
import { formulaAt } from '../table/stored';
import { createDecoder, UnencodableError } from '../table/text/encoding';
import { writeSheet } from '../table/write-sheet';
import { parseCommand, READ_OPTIONS, readOptionsFrom } from './arguments';
import { loadSheet, withFile } from './files';
import { checkOutput, saveAtomically } from './save';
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
  const findings = await loadSheet(findingsPath, {
    hasHeader: true,
    linesAfterHeader: 0,
    footerLines: 0,
    trustQuotes: true,
  });
  const edits = await withFile(findingsPath, () => editsFromFindings(sheet.table, findings));
  refuseArrays(sheet, edits);
  const cleaned = await writeSheet(sheet, edits, { utf8: values.utf8 }).catch((error) => {
    if (!(error instanceof UnencodableError)) throw error;
    throw new InputError(`${error.message} Add --utf8 to convert the file. Nothing was changed.`);
  });
  if (edits.restored > 0)
    tell(
      `Took ${counted(edits.restored, 'suggestion')} from the column exact, since a spreadsheet had rewritten them.`,
    );
  const formulas = edits.cells.filter(({ row, column }) =>
    formulaAt(sheet.table.columns[column], row),
  ).length;
  if (formulas > 0) tell(`Replaced ${counted(formulas, 'formula')} with a value.`);
  if (output === undefined) {
    const { encoding } = sheet.reading;
    return print(process.stdout.isTTY ? createDecoder(values.utf8 ? 'utf-8' : encoding!)(cleaned) : cleaned);
  }
  await saveAtomically(output, cleaned);
  const dropped = new Set(edits.droppedRows).size;
  tell(
    `Wrote ${output}: ${counted(edits.cells.length, 'cell')} changed, ${counted(dropped, 'row')} dropped.`,
  );
}

/** Replacing one cell of an array turns all the others into plain values, which only the page can ask about. */
function refuseArrays(sheet: Sheet, { cells }: Edits): void {
  for (const { row, column } of cells) {
    const array = formulaAt(sheet.table.columns[column], row)?.array;
    if (!array) continue;
    throw new InputError(
      `${cellAddress(sheet, row, column)} is part of the array formula in ${array}, and cannot be changed alone. Nothing was changed.`,
    );
  }
}
