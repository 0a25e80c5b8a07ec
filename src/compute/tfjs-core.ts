// What the page's build puts in place of `@tensorflow/tfjs`: its operations and their gradients, without its
// layers and its CPU and WebGL backends, which are most of its size and never run.
import '@tensorflow/tfjs-core/dist/public/chained_ops/register_all_chained_ops';
import '@tensorflow/tfjs-core/dist/register_all_gradients';

export * from '@tensorflow/tfjs-core';
