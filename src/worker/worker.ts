// The worker's entry point. Its helpers run the same script, so that the browser downloads it once.
import { expose } from 'comlink';
import { createApi } from './create-api';
import { browserRuntime, createBrowserHelper, HELPER_NAME, warmUp } from './runtime';

expose(self.name === HELPER_NAME ? createBrowserHelper() : createApi(browserRuntime, warmUp));
