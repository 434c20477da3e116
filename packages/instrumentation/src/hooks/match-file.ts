import { readFileSync } from 'node:fs';
import type { ModuleHook } from '../core/module-hook.ts';

export interface HookMatch {
  hook: ModuleHook;
  version: string;
}

interface Manifest {
  name?: string;
  version?: string;
}

const SCRIPT_EXTENSION = /\.[cm]?js$/;

function readManifest(directory: string): Manifest {
  try {
    return JSON.parse(readFileSync(`${directory}/package.json`, 'utf8')) ?? {};
  } catch {
    return {};
  }
}

/**
 * Returns a function that finds the hooks for a resolved file. A package is identified by its manifest, because
 * aliases (`ai5@npm:ai@5`) and bundlers (`ai-HASH`) change both its specifier and its directory name.
 */
export function createFileMatcher(hooks: readonly ModuleHook[]): (filename: string) => HookMatch[] {
  const manifests = new Map<string, Manifest>();
  const targets = hooks.map((hook) => ({ hook, suffix: `/${hook.file}` }));
  return (filename) => {
    const path = filename.replaceAll('\\', '/').replace(SCRIPT_EXTENSION, '');
    const matches: HookMatch[] = [];
    for (const { hook, suffix } of targets) {
      if (!path.endsWith(suffix)) continue;
      const directory = path.slice(0, -suffix.length);
      // Not `getOrInsertComputed`: this file also runs on Bun.
      const manifest = manifests.get(directory) ?? readManifest(directory);
      manifests.set(directory, manifest);
      if (manifest.name === hook.name) matches.push({ hook, version: String(manifest.version) });
    }
    return matches;
  };
}
