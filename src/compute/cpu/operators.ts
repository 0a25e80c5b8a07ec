// The element-wise primitives on four floats at a time, with the exp and log that WebAssembly lacks.
import type { Operator } from '../trace/graph';
import { f32x4, i32, i32x4, v128, type Code, type FunctionBuilder } from './assembler';

const MANTISSA_BITS = 23;
const BITS_OF_ONE = 0x3f800000;
const BITS_OF_ROOT_HALF = 0x3f3504f3;
// Adding this to a small float rounds it to an integer, which then sits in the low bits of the mantissa.
const ROUNDER = 1.5 * 2 ** MANTISSA_BITS;
// ln 2 in two parts, the first so short that its multiples are exact.
const LN2_HIGH = 0.693359375;
const LN2_LOW = Math.LN2 - LN2_HIGH;
// Below this exp gives exactly 0, so a masked score has no effect at all and breeds no slow denormals.
const LEAST_EXPONENT = -60;
const GREATEST_EXPONENT = 88;
const EXP_SERIES = [1, 1, 1 / 2, 1 / 6, 1 / 24, 1 / 120, 1 / 720];
const ATANH_SERIES = [1, 1 / 3, 1 / 5, 1 / 7, 1 / 9];

const { add, subtract, multiply } = f32x4;

/** `args` must be cheap to repeat: locals or constants. */
export function operate(builder: FunctionBuilder, operator: Operator, args: Code[]): Code {
  const number = (value: number): Code => builder.constant(f32x4.of(value));
  const [a, b, c] = args;
  switch (operator) {
    case 'less':
    case 'equal':
      return v128.and(f32x4[operator](a, b), number(1));
    case 'select':
      return v128.bitSelect(c, b, f32x4.equal(a, number(0)));
    case 'exp':
      return exp(builder, number, a);
    case 'log':
      return log(builder, number, a);
    default:
      return f32x4[operator](...args);
  }
}

/** e^x = 2^n · e^r, where n is the integer nearest to x / ln 2. */
function exp(builder: FunctionBuilder, number: (value: number) => Code, x: Code): Code {
  const [rounded, n, r] = [builder.vector(), builder.vector(), builder.vector()];
  const power = i32x4.shiftLeft(rounded.get, i32.of(MANTISSA_BITS));
  const result = multiply(
    series(number, EXP_SERIES, r.get),
    i32x4.add(power, builder.constant(i32x4.of(BITS_OF_ONE))),
  );
  return [
    r.set(f32x4.min(f32x4.max(x, number(LEAST_EXPONENT)), number(GREATEST_EXPONENT))),
    rounded.set(add(multiply(r.get, number(Math.LOG2E)), number(ROUNDER))),
    n.set(subtract(rounded.get, number(ROUNDER))),
    r.set(subtract(subtract(r.get, multiply(n.get, number(LN2_HIGH))), multiply(n.get, number(LN2_LOW)))),
    v128.andNot(result, f32x4.less(x, number(LEAST_EXPONENT))),
  ];
}

/** ln x = n · ln 2 + 2 atanh((m - 1) / (m + 1)), where x = 2^n · m and m is within a factor √2 of 1. */
function log(builder: FunctionBuilder, number: (value: number) => Code, x: Code): Code {
  const [n, m, s, square] = [builder.vector(), builder.vector(), builder.vector(), builder.vector()];
  const shift = i32.of(MANTISSA_BITS);
  const fraction = multiply(add(s.get, s.get), series(number, ATANH_SERIES, square.get));
  const nanUnlessDefined = multiply(f32x4.sqrt(x), number(0));
  return [
    n.set(i32x4.shiftRight(i32x4.subtract(x, builder.constant(i32x4.of(BITS_OF_ROOT_HALF))), shift)),
    m.set(i32x4.subtract(x, i32x4.shiftLeft(n.get, shift))),
    s.set(f32x4.divide(subtract(m.get, number(1)), add(m.get, number(1)))),
    square.set(multiply(s.get, s.get)),
    add(add(multiply(f32x4.fromIntegers(n.get), number(Math.LN2)), fraction), nanUnlessDefined),
  ];
}

function series(number: (value: number) => Code, coefficients: number[], x: Code): Code {
  return coefficients.map(number).reduceRight((higher, coefficient) => add(multiply(higher, x), coefficient));
}
