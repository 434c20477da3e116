import { fileURLToPath } from 'node:url';

/** Assigning to `exports` changes what importers see. */
export type ImportListener = (filename: string, exports: Record<string, unknown>) => void;

type ImportHook = (url: string, exports: Record<string, unknown>) => void;

interface HookRegistry {
  importHooks: ImportHook[];
}

/** Finds the module that a wrapper of `import-in-the-middle` registers its exports with. */
const REGISTRY_URL = /\{ register\b[^}]*\} from ['"](file:[^'"]+)/;

interface SyncHooks {
  register(options: { shouldInclude(url: string): boolean }): void;
}

/**
 * Calls `listener` for later imports of the files that `isHooked` accepts. Throws where the runtime has no
 * `module.registerHooks` (Bun), or `import-in-the-middle` is not installed beside a bundle.
 */
export function watchImports(isHooked: (filename: string) => boolean, listener: ImportListener): void {
  const { createRequire, registerHooks } = process.getBuiltinModule('node:module');
  if (!registerHooks) throw new TypeError('module.registerHooks is not available in this runtime');
  // The library locates its own files by `import.meta.url`, so it is loaded in a way that bundlers do not follow.
  const load = createRequire(import.meta.url ?? __filename);
  const { addHook } = load('import-in-the-middle') as typeof import('import-in-the-middle');
  const { register } = load('import-in-the-middle/register-hooks.mjs') as SyncHooks;
  // Under `node --eval` this global loads lazily, in a way that breaks once a synchronous hook is registered.
  Reflect.get(globalThis, 'module');
  const isHookedUrl = (url: string): boolean => url.startsWith('file:') && isHooked(fileURLToPath(url));
  register({ shouldInclude: isHookedUrl });
  const onImport: ImportHook = (url, exports) => {
    if (isHookedUrl(url)) listener(fileURLToPath(url), exports);
  };
  addHook(onImport);
  // Another copy of the library (Sentry's, OpenTelemetry's) may wrap a file first, and then calls only its own hooks.
  const ownRegistry = load('import-in-the-middle/lib/register.js') as HookRegistry;
  registerHooks({
    load(url, context, nextLoad) {
      const result = nextLoad(url, context);
      const registryUrl = url.includes('iitm=') && isHookedUrl(url) && REGISTRY_URL.exec(String(result.source))?.[1];
      const registry = registryUrl ? (load(fileURLToPath(registryUrl)) as HookRegistry) : ownRegistry;
      if (registry !== ownRegistry && !registry.importHooks.includes(onImport)) registry.importHooks.push(onImport);
      return result;
    },
  });
}
