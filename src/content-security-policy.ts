/**
 * Keeps the page from reaching any other origin. The built page carries it in a `<meta>` tag, which does not
 * reach the worker that holds the data, so whatever serves the page must also send it as a header.
 */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  // tfjs compiles WebAssembly where there is no GPU.
  "script-src 'self' 'wasm-unsafe-eval'",
  // The grid injects its theme as style elements, with icons as data URLs.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
