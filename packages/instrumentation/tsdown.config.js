import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { Rolldown } from 'tsdown';

const resolvePath = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Puts the export thread's code, with the OTLP exporters, into a string. See src/export/thread-source.ts. */
const inlineExportThread = {
  name: 'inline-export-thread',
  async load(id) {
    if (id !== resolvePath('src/export/thread-source.ts')) return null;
    const { output } = await Rolldown.build({
      input: resolvePath('src/export/export-thread.ts'),
      platform: 'node',
      external: ['@grpc/grpc-js'],
      transform: { define: { 'import.meta.url': 'MODULE_PATH' } },
      write: false,
      output: { format: 'cjs', codeSplitting: false, dynamicImportInCjs: false, minify: true },
    });
    // Evaluated code would resolve packages from the working directory.
    const source = `((MODULE_PATH) => ((require) => {${output[0].code}\n})(
      require('node:module').createRequire(MODULE_PATH)))(require('node:worker_threads').workerData.modulePath)`;
    return `export const THREAD_SOURCE = ${JSON.stringify(source)};`;
  },
};

/** Only a plain `require` is at once synchronous, lazy and visible to an app's bundler. See src/common/lazy-modules.ts. */
const emitLazyModules = {
  name: 'emit-lazy-modules',
  async buildStart() {
    const source = `exports.loadYaml = () => require('./yaml.js');
exports.loadPriceLibrary = () => require('@pydantic/genai-prices');\n`;
    this.emitFile({ type: 'asset', fileName: 'lazy-modules.cjs', source });
    // Its Node build requires built-in modules, which fails in an ESM bundle.
    this.emitFile({ type: 'chunk', fileName: 'yaml.js', id: resolvePath('node_modules/yaml/browser/index.js') });
    const license = await readFile(resolvePath('node_modules/yaml/LICENSE'));
    this.emitFile({ type: 'asset', fileName: 'yaml.LICENSE', source: license });
  },
  resolveId: (id) => (id.endsWith('/lazy-modules.ts') ? { id: './lazy-modules.cjs', external: 'absolute' } : null),
};

export default {
  entry: { index: 'src/index.ts', register: 'src/register.ts', testing: 'src/testing.ts' },
  fixedExtension: false,
  logLevel: 'warn',
  plugins: [inlineExportThread, emitLazyModules],
  alias: { yaml: resolvePath('src/common/lazy-yaml.ts') },
  deps: { onlyBundle: false, alwaysBundle: ['yaml'] },
  dts: { tsconfig: '../../tsconfig.json' },
};
