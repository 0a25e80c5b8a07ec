// One training step as a pure function of tensors: the losses, their gradients, and AdamW's update.
import * as tf from '@tensorflow/tfjs';
import type { ParameterGroup, StepSpec, Tensors, TensorSpec, Values } from './device';

const DEFAULTS = { rateScale: 1, weightDecay: 0, undecayed: [] as string[], beta1: 0.9, beta2: 0.999 };
const EPSILON = 1e-8;

/** The names under which a workspace keeps a parameter's running mean and mean square of gradients. */
export function momentNames(parameter: string): [string, string] {
  return [`${parameter}:mean`, `${parameter}:square`];
}

const scheduleName = (group: string): string => `${group}:schedule`;

/** A step's own inputs, and for each group the three numbers that `nextSchedules` gives. */
export function stepInputs(spec: StepSpec): Record<string, TensorSpec> {
  const schedules = Object.keys(spec.groups).map((group) => [scheduleName(group), { shape: [3] }]);
  return { ...spec.inputs, ...Object.fromEntries(schedules) };
}

/** Counts a step for each group in `taken`, and gives its rate and the two bias corrections. */
export function nextSchedules(
  spec: StepSpec,
  taken: Map<string, number>,
  rate: number,
): Record<string, Values> {
  const schedules: Record<string, Values> = {};
  for (const [name, group] of Object.entries(spec.groups)) {
    const { rateScale, beta1, beta2 } = { ...DEFAULTS, ...group };
    const step = (taken.get(name) ?? 0) + 1;
    taken.set(name, step);
    const corrections = [beta1, beta2].map((beta) => 1 / (1 - beta ** step));
    schedules[scheduleName(name)] = Float32Array.of(rate * rateScale, ...corrections);
  }
  return schedules;
}

/** `outputs` are the losses; each of `updates` is one parameter's new value and moments, by name. */
export function trainOnce(spec: StepSpec, tensors: Tensors): { outputs: Tensors; updates: Tensors[] } {
  const updates: Tensors[] = [];
  for (const [name, group] of Object.entries(spec.groups)) {
    // tfjs differentiates one loss at a time. A recording merges the repeated forward passes into one.
    const loss = (): tf.Scalar => spec.losses(tensors)[name];
    const gradients = tf.grads(loss)(group.parameters.map((parameter) => tensors[parameter]));
    const schedule = tf.unstack(tensors[scheduleName(name)]);
    group.parameters.forEach((parameter, index) => {
      updates.push(update(parameter, gradients[index], tensors, group, schedule));
    });
  }
  return { outputs: spec.losses(tensors), updates };
}

function update(
  name: string,
  gradient: tf.Tensor,
  tensors: Tensors,
  group: ParameterGroup,
  [rate, meanCorrection, squareCorrection]: tf.Tensor[],
): Tensors {
  const { weightDecay, undecayed, beta1, beta2 } = { ...DEFAULTS, ...group };
  const [meanName, squareName] = momentNames(name);
  const mean = tf.add(tf.mul(tensors[meanName], beta1), tf.mul(gradient, 1 - beta1));
  const square = tf.add(tf.mul(tensors[squareName], beta2), tf.mul(tf.square(gradient), 1 - beta2));
  const spread = tf.add(tf.sqrt(tf.mul(square, squareCorrection)), EPSILON);
  const decay = tf.mul(tensors[name], undecayed.includes(name) ? 0 : weightDecay);
  const direction = tf.add(tf.div(tf.mul(mean, meanCorrection), spread), decay);
  return { [name]: tf.sub(tensors[name], tf.mul(direction, rate)), [meanName]: mean, [squareName]: square };
}
