// The worker's entry point.
import { expose } from 'comlink';
import { createApi } from './create-api';
import { browserRuntime, warmUp } from './runtime';

expose(createApi(browserRuntime, warmUp));
