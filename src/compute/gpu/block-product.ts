// Block products on WebGPU. A workgroup computes one tile from slabs of the operands in shared memory.
import { util, type TensorInfo } from '@tensorflow/tfjs';
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { BLOCK_PRODUCT, type BlockProduct } from '../fused/block-product';
import { registerKernel } from '../fused/register';
import { runShader, THREADS } from './run-shader';
import { stridedSum } from './strided-sum';

// The threads form a square, and each computes 4 × 4 results.
const SIDE = Math.sqrt(THREADS);
const TILE = 4 * SIDE;
const SLAB_DEPTH = 16;
// An odd pitch keeps the threads that write down a column out of each other's memory banks.
const PITCH = TILE + 1;
// Split-K: a weight's gradient is a few long sums, which are cut into parts to give a GPU enough to do.
const LONGEST_SUM = 128;
const MOST_PARTS = 128;
const AMPLE_RESULTS = 2 ** 20;
const TILE_FIELDS = 6;

registerKernel(
  'webgpu',
  BLOCK_PRODUCT,
  (backend: WebGPUBackend, { a, b }, product: BlockProduct): TensorInfo => {
    const { shape } = product.c;
    const size = util.sizeFromShape(shape);
    const longest = product.k.reduce((most, terms) => Math.max(most, terms));
    const parts = Math.min(Math.ceil(longest / LONGEST_SUM), MOST_PARTS, Math.ceil(AMPLE_RESULTS / size));
    const terms = Math.ceil(longest / parts);
    const tiles = listTiles(product, parts, terms);
    const partial = runShader(backend, {
      inputs: { a, b, tiles },
      shape: parts === 1 ? shape : [parts * size],
      threads: (tiles.length / TILE_FIELDS) * THREADS,
      shared: `var<workgroup> slabs: array<f32, ${2 * SLAB_DEPTH * PITCH}>;`,
      body: tileCode(product, tiles.length / TILE_FIELDS, terms),
    });
    if (parts === 1) return partial;
    const result = stridedSum(backend, partial, { outer: 1, length: parts, inner: size, shape });
    backend.disposeData(partial.dataId);
    return result;
  },
);

/** For each tile of each part: where it starts in a, b and the result; and its rows, columns and terms. */
function listTiles({ a, b, c, m, k, n }: BlockProduct, parts: number, terms: number): number[] {
  const size = util.sizeFromShape(c.shape);
  const tiles: number[] = [];
  for (let part = 0; part < parts; part++) {
    m.forEach((_, block) => {
      const done = part * terms;
      for (let row = 0; row < m[block]; row += TILE) {
        for (let column = 0; column < n[block]; column += TILE) {
          tiles.push(
            a.starts[block] + row * a.rowStep + done * a.columnStep,
            b.starts[block] + done * b.rowStep + column * b.columnStep,
            c.starts[block] + row * c.rowStep + column * c.columnStep + part * size,
            m[block] - row,
            n[block] - column,
            Math.min(k[block] - done, terms),
          );
        }
      }
    });
  }
  return tiles;
}

/** Every tile goes round as often as the longest needs, since a barrier cannot depend on what memory holds. */
function tileCode({ a, b, c, scale }: BlockProduct, tileCount: number, terms: number): string {
  const slabCount = Math.ceil(terms / SLAB_DEPTH);
  const depth = Math.ceil(terms / slabCount);
  const right = SLAB_DEPTH * PITCH;

  /** Neighbouring threads read along whichever axis is closer together in memory. */
  const fetch = (name: string, at: number, lines: string, lineStep: number, termStep: number): string => `
    for (var turn = 0; turn < ${(TILE * SLAB_DEPTH) / THREADS}; turn++) {
      let slot = i32(localIndex) + turn * ${THREADS};
      let level = slot ${termStep < lineStep ? `% ${SLAB_DEPTH}` : `/ ${TILE}`};
      let line = slot ${termStep < lineStep ? `/ ${SLAB_DEPTH}` : `% ${TILE}`};
      let term = slab * ${depth} + level;
      let value = ${name}[${name}Start + min(line, ${lines} - 1) * ${lineStep} + min(term, terms - 1) * ${termStep}];
      slabs[${at} + level * ${PITCH} + line] = select(0.0, value, terms > term);
    }`;
  const four = (at: string): string =>
    `vec4<f32>(${[0, 1, 2, 3].map((turn) => `slabs[${at} + ${turn * SIDE}]`)})`;

  return `
    let tile = min(index / ${THREADS}, ${tileCount - 1});
    let aStart = tiles[tile * ${TILE_FIELDS}];
    let bStart = tiles[tile * ${TILE_FIELDS} + 1];
    let cStart = tiles[tile * ${TILE_FIELDS} + 2];
    let rows = tiles[tile * ${TILE_FIELDS} + 3];
    let columns = tiles[tile * ${TILE_FIELDS} + 4];
    let terms = tiles[tile * ${TILE_FIELDS} + 5];
    let down = i32(localIndex) / ${SIDE};
    let across = i32(localIndex) % ${SIDE};
    var sums = mat4x4<f32>();
    for (var slab = 0; slab < ${slabCount}; slab++) {
      ${fetch('a', 0, 'rows', a.rowStep, a.columnStep)}
      ${fetch('b', right, 'columns', b.columnStep, b.rowStep)}
      workgroupBarrier();
      for (var level = 0; level < ${depth}; level++) {
        let left = ${four(`level * ${PITCH} + down`)};
        let right = ${four(`${right} + level * ${PITCH} + across`)};
        sums += mat4x4<f32>(left.x * right, left.y * right, left.z * right, left.w * right);
      }
      workgroupBarrier();
    }
    for (var cell = 0; cell < 16; cell++) {
      let row = down + cell / 4 * ${SIDE};
      let column = across + cell % 4 * ${SIDE};
      if (tile == index / ${THREADS} && rows > row && columns > column) {
        result[cStart + row * ${c.rowStep} + column * ${c.columnStep}] = ${scale} * sums[cell / 4][cell % 4];
      }
    }`;
}
