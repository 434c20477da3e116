import type { ModuleHook } from '../../core/module-hook.ts';
import { CLIENT_VERSIONS } from '../../formats/client-versions.ts';
import { patchRunTools } from './run-tools.ts';

export const openAiHooks: readonly ModuleHook[] = [
  {
    name: 'openai',
    versions: CLIENT_VERSIONS.openai,
    file: 'lib/AbstractChatCompletionRunner',
    patch: (exports, recorder) => patchRunTools(exports.AbstractChatCompletionRunner, recorder),
  },
];
