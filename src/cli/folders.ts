// Where the product's own files are. This module runs from src/cli in a checkout, and from dist/cli once bundled.
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = join(dirname(fileURLToPath(import.meta.url)), '..', '..');
const IS_SOURCE = import.meta.url.endsWith('.ts');

export const HELPER_SCRIPT = join(ROOT, 'dist', 'cli', 'helper.js');
export const PAGE_FOLDER = join(ROOT, 'dist', 'page');
/** The package ships the embeddings and the word list once, inside the built page. */
export const PUBLIC_FOLDER = IS_SOURCE ? join(ROOT, 'public') : PAGE_FOLDER;
