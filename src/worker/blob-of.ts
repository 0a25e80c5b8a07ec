// Makes a blob of a large file without holding a second copy of it in the tab.

/** A new blob's bytes stay in the tab until the browser has taken them, so it is given this many at a time. */
const CHUNK_BYTES = 8_000_000;

export async function blobOf(pieces: Uint8Array[], type: string): Promise<Blob> {
  const chunks: Blob[] = [];
  let waiting: BlobPart[] = [];
  let bytes = 0;
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at += CHUNK_BYTES) {
      const part = piece.subarray(at, at + CHUNK_BYTES);
      waiting.push(part as BlobPart);
      if ((bytes += part.length) < CHUNK_BYTES) continue;
      const chunk = new Blob(waiting);
      await chunk.slice(-1).arrayBuffer();
      chunks.push(chunk);
      [waiting, bytes] = [[], 0];
    }
  }
  return new Blob([...chunks, ...waiting], { type });
}
