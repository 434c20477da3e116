import { reportDiagnostic } from '../common/diagnostics.ts';
import { warnOnce } from '../common/log.ts';
import type { ModuleHook } from '../core/module-hook.ts';
import type { LoopRecorder } from '../recorder/recorder.ts';
import { watchImports } from './import.ts';
import { createFileMatcher, type HookMatch } from './match-file.ts';
import { watchRequire } from './require.ts';

type Exports = Record<string, unknown>;

/** Returns false, after a warning, for a version outside `hook.versions`. */
function checkVersion({ hook: { name, versions }, version }: HookMatch): boolean {
  if (versions.some((line) => version.startsWith(`${line}.`))) return true;
  const supported = versions.length > 1 ? `${versions[0]}.x to ${versions.at(-1)}.x` : `${versions[0]}.x`;
  const cause = `${name} ${version} is not a supported version (${supported})`;
  warnOnce(`${cause}, so its runs may be missed or recorded wrongly.`);
  reportDiagnostic?.({ type: 'hook', name, version, problem: { cause, fix: `Install ${name} ${supported}.` } });
  return false;
}

/** Runs the patch and returns the exports that it replaced, since a module's own `exports` may be read-only. */
function applyPatch(match: HookMatch, exports: Exports, recorder: LoopRecorder): Exports {
  const { hook, version } = match;
  const { name } = hook;
  const replaced: Exports = {};
  const view = new Proxy(replaced, {
    get: (_, key: string) => (Object.hasOwn(replaced, key) ? replaced[key] : exports[key]),
    has: (_, key) => key in exports,
  });
  if (hook.unsupported) recorder.control.assertSupported(name, hook.unsupported);
  const isSupported = checkVersion(match);
  try {
    hook.patch(view, recorder, version);
    if (isSupported) reportDiagnostic?.({ type: 'hook', name, version });
  } catch (error) {
    const cause = `could not hook ${name} (${hook.file}): ${String(error)}`;
    warnOnce(`${cause}. Its runs may be recorded only from their model requests.`);
    const fix = `Update @loopledger/instrumentation, or install ${name} ${hook.versions.at(-1)}.x.`;
    reportDiagnostic?.({ type: 'hook', name, version, problem: { cause, fix } });
  }
  return replaced;
}

/** Without a loader's hooks, the transport layer still records and limits model requests, so this is no warning. */
function installLoaderHook(name: 'import' | 'require', install: () => void): void {
  try {
    install();
  } catch (error) {
    const cause = `packages loaded by ${name} cannot be patched: ${String(error).split('\n', 1)[0]}`;
    const fix =
      'For exact caps and tool limits, run on Node.js and keep @loopledger/instrumentation out of the bundle.';
    reportDiagnostic?.({ type: 'hook', name, problem: { cause, fix } });
  }
}

/** Patches each copy of a module once, whether it is loaded by `import`, by `require` or by both. */
export function installModuleHooks(hooks: readonly ModuleHook[], recorder: LoopRecorder): void {
  const matchFile = createFileMatcher(hooks);
  const isHooked = (filename: string) => matchFile(filename).length > 0;
  const replacementsByFile = new Map<string, Exports>();

  function computeReplacements(filename: string, exports: Exports): Exports {
    return Object.assign({}, ...matchFile(filename).map((match) => applyPatch(match, exports, recorder)));
  }

  /** Returns the replacements that could not be assigned to `exports`. */
  function patchExports(filename: string, exports: Exports): [string, unknown][] {
    const replacements = replacementsByFile.get(filename) ?? computeReplacements(filename, exports);
    replacementsByFile.set(filename, replacements);
    return Object.entries(replacements).filter(([key, value]) => !Reflect.set(exports, key, value));
  }

  for (const { onInstall } of hooks) if (onInstall) recorder.runSafely(() => onInstall(recorder));
  installLoaderHook('import', () => watchImports(isHooked, patchExports));
  installLoaderHook('require', () =>
    watchRequire(isHooked, (filename, exports) => {
      const readOnly = patchExports(filename, exports as Exports);
      return readOnly.length > 0
        ? { __esModule: true, ...(exports as Exports), ...Object.fromEntries(readOnly) }
        : exports;
    }),
  );
}
