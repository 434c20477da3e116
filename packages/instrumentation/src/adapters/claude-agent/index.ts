import type { Options, Query } from '@anthropic-ai/claude-agent-sdk';
import { wrapMethod } from '../../common/wrap.ts';
import type { ModuleHook, Patch } from '../../core/module-hook.ts';
import type { Recorder } from '../../core/run.ts';
import { withEnforceHooks, withObserveHooks } from './hooks.ts';
import { Session, UNSUPPORTED } from './session.ts';
import { observeUnhookedCli } from './unhooked-cli.ts';
import { watchQuery } from './watch-query.ts';

const NAME = '@anthropic-ai/claude-agent-sdk';

interface Params {
  prompt?: unknown;
  options?: Options;
}

/** The parameters to start the CLI with, and the way to send it its prompt. */
function openSession(recorder: Recorder, params: Params = {}) {
  const { options = {} } = params;
  const { enforced } = recorder;
  const session = new Session(recorder, options);
  function sendPrompt(prompt: unknown, send: () => Query): Query {
    const query = session.sendPrompt(prompt, send);
    try {
      watchQuery(query, session, enforced && !options.includePartialMessages);
    } catch (error) {
      recorder.warnOnce(`could not hook ${NAME}, so its runs are not recorded: ${String(error)}`);
    }
    return query;
  }
  return {
    sendPrompt,
    params: { ...params, options: (enforced ? withEnforceHooks : withObserveHooks)(options, session) },
  };
}

let isHooked = false;

const patch: Patch = (exports, recorder) => {
  isHooked = true;
  const isRecording = () => recorder.enabled && recorder.getScope()?.inside !== 'model';

  wrapMethod<(params: Params) => Query>(exports, 'query', (original) => (given) => {
    if (!isRecording()) return original(given);
    const { sendPrompt, params } = openSession(recorder, given);
    return sendPrompt(given.prompt, () => original(params));
  });

  /** For the functions that start the CLI ahead of its prompt. */
  function wrapWarmStart<Sent>(start: string, send: string, getPrompt: (sent: Sent) => unknown): void {
    wrapMethod<(params?: Params) => Promise<object>>(exports, start, (original) => async (given) => {
      if (!isRecording()) return original(given);
      const { sendPrompt, params } = openSession(recorder, given);
      const warm = await original(params);
      recorder.runSafely(() =>
        wrapMethod<(sent: Sent) => Query>(
          warm,
          send,
          (method) => (sent) => sendPrompt(getPrompt(sent), () => method.call(warm, sent)),
        ),
      );
      return warm;
    });
  }
  wrapWarmStart('startup', 'query', (prompt) => prompt);
  wrapWarmStart<Params>('prewarm', 'claim', ({ prompt }) => prompt);
};

const hook = { name: NAME, versions: ['0.3'], unsupported: UNSUPPORTED, patch };

export const claudeAgentHooks: readonly ModuleHook[] = [
  { ...hook, file: 'sdk', onInstall: (recorder) => observeUnhookedCli(recorder, NAME, () => isHooked) },
  { ...hook, file: 'core' },
];
