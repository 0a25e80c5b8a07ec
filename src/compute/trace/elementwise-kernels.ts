// tfjs's element-wise kernels, written in the graph's primitives. Operands arrive already broadcast.
import { apply, filled, type Node, type Operator } from './graph';

interface Attributes {
  alpha: number;
  dtype: string;
  clipValueMin: number;
  clipValueMax: number;
}

type ElementwiseKernel = (operands: Record<string, Node>, attributes: Attributes) => Node;

// exp overflows a float a little above this, and WGSL leaves overflow undefined.
const LARGEST_EXPONENT = 80;

const unary =
  (operator: Operator): ElementwiseKernel =>
  ({ x }) =>
    apply(operator, x);
const binary =
  (operator: Operator): ElementwiseKernel =>
  ({ a, b }) =>
    apply(operator, a, b);
const not = (x: Node): Node => apply('subtract', 1, x);
const negated = (x: Node): Node => apply('multiply', x, -1);
const squared = (x: Node): Node => apply('multiply', x, x);
const isPositive = (x: Node): Node => apply('less', 0, x);
const log1p = (x: Node): Node => apply('log', apply('add', x, 1));
const sigmoid = (x: Node): Node =>
  apply('divide', 1, apply('add', apply('exp', apply('min', negated(x), LARGEST_EXPONENT)), 1));

export const ELEMENTWISE_KERNELS: Record<string, ElementwiseKernel> = {
  Identity: ({ x }) => x,
  ZerosLike: ({ x }) => filled(0, x.size),
  OnesLike: ({ x }) => filled(1, x.size),
  Cast: ({ x }, { dtype }) => {
    if (dtype === 'bool') return not(apply('equal', x, 0));
    return dtype === 'int32' ? apply('trunc', x) : x;
  },

  Add: binary('add'),
  AddN: (terms) => Object.values(terms).reduce((sum, term) => apply('add', sum, term)),
  Sub: binary('subtract'),
  Multiply: binary('multiply'),
  RealDiv: binary('divide'),
  Maximum: binary('max'),
  Minimum: binary('min'),
  SquaredDifference: ({ a, b }) => squared(apply('subtract', a, b)),

  Less: binary('less'),
  Equal: binary('equal'),
  NotEqual: ({ a, b }) => not(apply('equal', a, b)),
  Greater: ({ a, b }) => apply('less', b, a),
  GreaterEqual: ({ a, b }) => not(apply('less', a, b)),
  LessEqual: ({ a, b }) => not(apply('less', b, a)),
  LogicalAnd: binary('min'),
  LogicalOr: binary('max'),
  LogicalNot: ({ x }) => not(x),
  Select: ({ condition, t, e }) => apply('select', condition, t, e),

  Abs: unary('abs'),
  Sqrt: unary('sqrt'),
  Exp: unary('exp'),
  Log: unary('log'),
  Floor: unary('floor'),
  Log1p: ({ x }) => log1p(x),
  Neg: ({ x }) => negated(x),
  Square: ({ x }) => squared(x),
  ClipByValue: ({ x }, range) => apply('min', apply('max', x, range.clipValueMin), range.clipValueMax),

  Step: ({ x }, { alpha }) => apply('select', isPositive(x), 1, alpha),
  Relu: ({ x }) => apply('max', x, 0),
  LeakyRelu: ({ x }, { alpha }) => apply('select', isPositive(x), x, apply('multiply', x, alpha)),
  Sigmoid: ({ x }) => sigmoid(x),
  Tanh: ({ x }) => apply('subtract', apply('multiply', sigmoid(apply('multiply', x, 2)), 2), 1),
  Softplus: ({ x }) => apply('add', apply('max', x, 0), log1p(apply('exp', negated(apply('abs', x))))),
};
