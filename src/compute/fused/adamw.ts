// AdamW's update of one parameter as one kernel.
import * as tf from '@tensorflow/tfjs';

export const ADAMW = 'AdamW';
export const BETA1 = 0.9;
export const EPSILON = 1e-8;

/** A parameter's state is its values, then the running mean of its gradients, then that of their squares. */
export const STATE_PLANES = 3;

export interface AdamW {
  beta2: number;
  weightDecay: number;
}

/** `schedule` holds the rate, and the factors that correct the two means for their start at zero. */
export function adamW(
  inputs: Record<'state' | 'gradient' | 'schedule', tf.Tensor>,
  settings: AdamW,
): tf.Tensor {
  return tf.engine().runKernel(ADAMW, inputs, settings as never);
}
