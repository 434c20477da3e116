import type { ControlName } from './control.ts';
import type { Recorder } from './run.ts';

/**
 * Patches one module of a framework, once for each ESM or CommonJS copy that the app loads. `version` is that copy's.
 * Assign to `exports` to replace an export. A throw becomes a warning that the hook failed.
 */
export type Patch = (exports: Record<string, unknown>, recorder: Recorder, version: string) => void;

export interface ModuleHook {
  /** The `name` in the package's manifest. The import specifier and the directory name may differ from it. */
  name: string;
  /** The supported majors, or for 0.x packages minors, in ascending order: `7`, `0.20`. */
  versions: readonly string[];
  /** The file to patch, relative to the package, without `.js`, `.mjs` or `.cjs`. */
  file: string;
  /** Controls that the framework cannot apply. A config that asks for one fails when the framework loads. */
  unsupported?: readonly ControlName[];
  patch: Patch;
  /** Called when the hooks are installed, whether or not the package is ever loaded. */
  onInstall?(recorder: Recorder): void;
}
