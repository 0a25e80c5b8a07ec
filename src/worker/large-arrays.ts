// IndexedDB copies an array two or three times on its way in, inside the tab. A blob goes straight to the browser, so
// a review's large arrays are stored as blobs. Small ones stay as they are, since private windows may refuse blobs.
import type { ColumnEvidence } from '../detect/findings';
import type { Checked, Source } from './stored-review';

const LARGE_BYTES = 2_000_000;

type WithBlobs<Value, Key extends keyof Value> = Omit<Value, Key> & { [Field in Key]: Value[Field] | Blob };

export type SpilledSource = WithBlobs<Source, 'bytes'>;

export interface SpilledCheck extends Checked {
  /** In place of `findings.evidence`, which is left empty. */
  evidence: WithBlobs<ColumnEvidence, 'scores' | 'expected'>[];
}

function spill<View extends ArrayBufferView>(array: View): View | Blob {
  return array.byteLength < LARGE_BYTES ? array : new Blob([array as BlobPart]);
}

async function gather<View>(held: View | Blob, Type: new (buffer: ArrayBuffer) => View): Promise<View> {
  return held instanceof Blob ? new Type(await held.arrayBuffer()) : held;
}

export function spillSource(source: Source): SpilledSource {
  return { ...source, bytes: spill(source.bytes) };
}

export async function gatherSource(source: SpilledSource): Promise<Source> {
  return { ...source, bytes: await gather<Uint8Array>(source.bytes, Uint8Array) };
}

export function spillCheck(checked: Checked): SpilledCheck {
  const evidence = checked.findings.evidence.map((column) => ({
    ...column,
    scores: spill(column.scores),
    expected: spill(column.expected),
  }));
  return { ...checked, findings: { ...checked.findings, evidence: [] }, evidence };
}

export async function gatherCheck({ evidence: spilled, ...checked }: SpilledCheck): Promise<Checked> {
  const evidence = spilled.map(async (column) => ({
    ...column,
    scores: await gather<Float32Array>(column.scores, Float32Array),
    expected: await gather<Int32Array>(column.expected, Int32Array),
  }));
  return { ...checked, findings: { ...checked.findings, evidence: await Promise.all(evidence) } };
}
