// Strided views: where in memory each element of a tensor lies. Transposes, slices and broadcasts only change these.

export interface Axis {
  size: number;
  stride: number;
}

/** Maps an element's row-major position to an address. It holds no shape, so reshaping costs nothing. */
export interface View {
  offset: number;
  axes: Axis[];
}

/** Reads a tensor as `shape`. Each new axis is a range of the axis `from`, or a repeat where there is none. */
export interface Move {
  shape: number[];
  axes: { from?: number; start?: number; size: number }[];
}

export function sizeOf(shape: number[]): number {
  return shape.reduce((product, length) => product * length, 1);
}

export function lengthOf(axes: { size: number }[]): number {
  return sizeOf(axes.map((axis) => axis.size));
}

/** Axes of length 1 are dropped, and neighbours that continue each other are joined. */
export function createView(axes: Axis[], offset: number = 0): View {
  const joined: Axis[] = [];
  for (const { size, stride } of axes) {
    if (size === 1) continue;
    const continued = joined.at(-1)?.stride === size * stride ? joined.pop() : undefined;
    joined.push({ size: size * (continued?.size ?? 1), stride });
  }
  return { offset, axes: joined };
}

export function contiguous(size: number): View {
  return createView([{ size, stride: 1 }]);
}

export function permutation(shape: number[], order: number[]): Move {
  return { shape, axes: order.map((from) => ({ from, size: shape[from] })) };
}

/** The view's axes, grouped under each dimension of `shape`; nothing if one would straddle two. */
export function splitView(view: View, shape: number[]): Axis[][] | undefined {
  const remaining = [...view.axes];
  const groups: Axis[][] = [];
  for (let length of shape.toReversed()) {
    const group: Axis[] = [];
    while (length > 1) {
      const axis = remaining.pop()!;
      const size = Math.min(axis.size, length);
      if (axis.size % size !== 0 || length % size !== 0) return undefined;
      if (axis.size > size) remaining.push({ size: axis.size / size, stride: axis.stride * size });
      group.unshift({ size, stride: axis.stride });
      length /= size;
    }
    groups.unshift(group);
  }
  return groups;
}

/** Nothing if strides cannot express the result. */
export function moveView(view: View, move: Move): View | undefined {
  const groups = splitView(view, move.shape);
  if (!groups) return undefined;
  let offset = view.offset;
  const axes: Axis[] = [];
  for (const { from, start = 0, size } of move.axes) {
    const [outermost = { stride: 0 }, ...inner] = from === undefined ? [] : groups[from];
    const step = lengthOf(inner);
    if (start % step !== 0 || size % step !== 0) return undefined;
    offset += (start / step) * outermost.stride;
    axes.push({ size: size / step, stride: outermost.stride }, ...inner);
  }
  return createView(axes, offset);
}

/** An address is the sum, over these terms, of `floor(position / divisor) % modulus * stride`. */
export function addressTerms(axes: Axis[]): { divisor: number; modulus?: number; stride: number }[] {
  return axes
    .map(({ size, stride }, index) => ({
      divisor: lengthOf(axes.slice(index + 1)),
      modulus: index === 0 ? undefined : size,
      stride,
    }))
    .filter(({ stride }) => stride !== 0);
}
