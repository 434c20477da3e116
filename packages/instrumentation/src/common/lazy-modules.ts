// Libraries that take longer to load than the rest of this package, and are often not needed.
// The build replaces this file with a CommonJS one (tsdown.config.js), which an app's bundler can follow.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

export const loadYaml = (): typeof import('yaml') => require('yaml');
export const loadPriceLibrary = (): typeof import('@pydantic/genai-prices') => require('@pydantic/genai-prices');
