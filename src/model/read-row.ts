// One row under a trained network: where each cell looked, and the values that it expected.
import { classProbabilities } from '../compute/class-heads';
import type { Tensors, Workspace } from '../compute/device';
import type { FastText } from '../embedding/fasttext-file';
import { type Design, segmentsOf } from './design';
import { allocateRowBatch, rowInputs } from './forward';
import { generate } from './generator';
import type { RowReading } from './outputs';
import type { MaskedTable } from './sample';
import { attentionByColumn, openTableRows } from './table-rows';

const CANDIDATES_SHOWN = 3;

export async function compileRowReading(
  workspace: Workspace,
  design: Design,
  fastText: FastText,
  source: MaskedTable,
): Promise<(row: number) => Promise<RowReading>> {
  const outputs = (t: Tensors): Tensors => {
    const { heads, attention } = generate(design, t, t.original, t.keyMask);
    return { attention, probabilities: classProbabilities(heads) };
  };
  const forward = await workspace.compileForward({ inputs: rowInputs(design, 1), outputs });
  const { known, put } = openTableRows(design, fastText, source, 1);
  const batch = allocateRowBatch(design, 1);
  const segments = segmentsOf(design);

  return async (row) => {
    put(batch, 0, row);
    const { attention, probabilities } = await forward.run(batch);
    const candidates = known.map((column) =>
      (design.columns[column]?.candidates ?? [])
        .map((value, at) => ({ value, probability: probabilities[segments[column].start + 1 + at] }))
        .sort((a, b) => b.probability - a.probability)
        .slice(0, CANDIDATES_SHOWN),
    );
    return { attention: attentionByColumn(attention, known), candidates };
  };
}
