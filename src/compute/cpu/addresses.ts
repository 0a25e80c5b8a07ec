// Byte addresses in the heap, as WebAssembly code.
import type { Access } from '../plan/kernel';
import type { Block } from '../trace/graph';
import { addressTerms, type Axis } from '../trace/view';
import { i32, type Code } from './assembler';

export const FLOAT_BYTES = 4;
export const LANES = 4;

export type AddressOf = (block: Block) => number;

export function plusTimes(base: Code, count: Code, step: number): Code {
  return step === 0 ? base : i32.add(base, i32.multiply(count, i32.of(step)));
}

/** Where `access` is at `position` along `axes`, which are the outer axes of its view. */
export function addressAt(addressOf: AddressOf, access: Access, axes: Axis[], position: Code): Code {
  let address = i32.of(addressOf(access.block) + access.view.offset * FLOAT_BYTES);
  for (const { divisor, modulus, stride } of addressTerms(axes)) {
    const quotient = divisor === 1 ? position : i32.divide(position, i32.of(divisor));
    const index = modulus ? i32.remainder(quotient, i32.of(modulus)) : quotient;
    address = plusTimes(address, index, stride * FLOAT_BYTES);
  }
  return address;
}
