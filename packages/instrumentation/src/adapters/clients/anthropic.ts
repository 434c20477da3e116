import type { Anthropic } from '@anthropic-ai/sdk';
import type { ModuleHook, Patch } from '../../core/module-hook.ts';
import { CLIENT_VERSIONS } from '../../formats/client-versions.ts';
import { patchToolCalls, patchToolRunner } from './tool-runner.ts';

const NAME = '@anthropic-ai/sdk';

/** The runner's own file is in an import cycle, which a hook on it can turn into an error. */
const patchClient: Patch = (exports, recorder, version) => {
  // A 0.x runner exposes neither its class nor its tool calls, so the transport layer records it.
  if (version.startsWith('0.')) return;
  const { BetaToolRunner } = (exports.Anthropic as typeof Anthropic).Beta.Messages as { BetaToolRunner?: unknown };
  if (BetaToolRunner) patchToolRunner(BetaToolRunner, recorder);
  else recorder.warnOnce(`import ${NAME} before its BetaToolRunner file, or the cap of a tool runner is not seen.`);
};

const patchRunnableTool: Patch = (exports, recorder, version) => {
  if (!version.startsWith('0.')) patchToolCalls(exports, recorder);
};

export const anthropicHooks: readonly ModuleHook[] = [
  { name: NAME, versions: CLIENT_VERSIONS[NAME], file: 'client', patch: patchClient },
  { name: NAME, versions: CLIENT_VERSIONS[NAME], file: 'lib/tools/BetaRunnableTool', patch: patchRunnableTool },
];
