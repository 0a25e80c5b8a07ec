// One row under a trained network: where each cell looked, and the values that it expected.
import { classProbabilities } from '../compute/class-heads';
import type { Device, Tensors } from '../compute/device';
import type { FastText } from '../embedding/fasttext-file';
import { batchSpec, embeddingsOf } from './batch';
import { segmentsOf } from './design';
import { generate } from './generator';
import type { RowReading } from './outputs';
import type { MaskedTable } from './sample';
import type { SavedNetwork } from './saved';
import { loadSaved } from './scorer';
import { attentionByColumn, createFeeder, knownColumns, takePart } from './table-rows';

const CANDIDATES_SHOWN = 3;

export async function compileRowReading(
  device: Device,
  design: SavedNetwork,
  fastText: FastText,
  source: MaskedTable,
): Promise<(row: number) => Promise<RowReading>> {
  const outputs = (t: Tensors): Tensors => {
    const { heads, attention } = generate(design, t, embeddingsOf(t), t.keyMask);
    return { attention, probabilities: classProbabilities(heads) };
  };
  const count = design.columns.length;
  const sizes = { batchRows: 1, slots: 1 + count };
  const workspace = await loadSaved(device, design, sizes.slots);
  const forward = await workspace.compileForward({ inputs: batchSpec(1, count), outputs });
  const feed = createFeeder({ design, workspace, forward, sizes }, fastText);
  const known = knownColumns(design, source.table);
  const segments = segmentsOf(design);

  return async (row) => {
    const [{ attention, probabilities }] = await feed(takePart(source, Uint32Array.of(row)));
    const candidates = known.map((column) =>
      (design.columns[column]?.candidates ?? [])
        .map((value, at) => ({ value, probability: probabilities[segments[column].start + 1 + at] }))
        .sort((a, b) => b.probability - a.probability)
        .slice(0, CANDIDATES_SHOWN),
    );
    return { attention: attentionByColumn(attention, known), candidates };
  };
}
