import type { BetaMessageStream } from '@anthropic-ai/sdk/lib/BetaMessageStream';
import type { runRunnableTool } from '@anthropic-ai/sdk/lib/tools/BetaRunnableTool';
import type { BetaToolRunner } from '@anthropic-ai/sdk/lib/tools/BetaToolRunner';
import type { BetaMessage } from '@anthropic-ai/sdk/resources/beta/messages';
import { wrapMethod } from '../../common/wrap.ts';
import { attachOutcome } from '../../core/attach.ts';
import type { Recorder, RunEnd } from '../../core/run.ts';
import { extractTextContent } from '../../formats/api.ts';
import { createCapEnd } from '../shared/turn-cap.ts';
import { RunnerConversation } from './runner-conversation.ts';

type Runner = BetaToolRunner<boolean>;
type Turn = BetaMessage | BetaMessageStream;

interface RunnerState {
  conversation: RunnerConversation;
  /** The last turn that the app was given. */
  last?: Turn;
}

const loops = new WeakMap<Runner, RunnerState>();

/** What a stopped runner gives, as its cap does: the last message's tool calls. Its text would read as an answer. */
function getStoppedMessage({ conversation: { run, stopError: refusal }, last }: RunnerState): BetaMessage | undefined {
  if (!run.stopped) return undefined;
  const message = last && 'receivedMessages' in last ? last.receivedMessages.at(-1) : last;
  if (!message || run.stopped.status === 'failed') throw refusal;
  message.content = message.content.filter(({ type }) => type !== 'text');
  return attachOutcome(message, run.stopped);
}

/** Why the app left the loop with `break`, `return` or `throw`, which look alike from here. */
function inferEarlyEnd({ pendingEnd, reply, replyCount, callsNewTool, isLikelyCapped }: RunnerConversation): RunEnd {
  if (pendingEnd || !reply) return pendingEnd ?? { reason: 'cancelled' };
  if (callsNewTool) return { reason: 'success', inferred: true };
  return isLikelyCapped ? createCapEnd(undefined, replyCount, true) : { reason: 'unknown' };
}

async function* recordTurns(runner: Runner, turns: AsyncIterator<Turn>, loop: RunnerState): AsyncGenerator<Turn> {
  const { conversation } = loop;
  const { run } = conversation;
  try {
    while (true) {
      const decision = run.enforced ? conversation.waitForDecision() : undefined;
      const { done, value } = await run.within(() => turns.next());
      if (done) break;
      // A stream is handed out before its request is decided on. One that will be refused is not passed on.
      if (decision && 'receivedMessages' in value) await Promise.race([decision, value.done().catch(() => {})]);
      if (run.stopped) continue;
      loop.last = value;
      yield value;
    }
    conversation.end(conversation.inferRunEnd(runner.params.max_iterations));
  } catch (error) {
    conversation.end(
      conversation.pendingEnd?.reason === 'cancelled' ? conversation.pendingEnd : { reason: 'error', error },
    );
    if (!run.stopped) throw error;
  } finally {
    await turns.return?.();
    conversation.end(inferEarlyEnd(conversation));
  }
  if (run.stopped) attachOutcome(runner, run.stopped);
  getStoppedMessage(loop);
}

/** Records `beta.messages.toolRunner()`. An enforced stop ends it quietly, as `max_iterations` does. */
export function patchToolRunner(runnerClass: unknown, recorder: Recorder): void {
  const { prototype } = runnerClass as ObjectConstructor;

  wrapMethod<(this: Runner) => AsyncIterator<Turn>>(
    prototype,
    Symbol.asyncIterator,
    (original) =>
      function () {
        // The SDK lets a runner start again after an error, which a stop is to it.
        if (loops.get(this)?.conversation.run.stopped) return (async function* () {})();
        const turns = original.call(this);
        if (!recorder.enabled || recorder.getScope()?.inside === 'model') return turns;
        const loop = { conversation: new RunnerConversation(recorder, 'anthropic', this.params.max_iterations) };
        loops.set(this, loop);
        return recordTurns(this, turns, loop);
      },
  );

  wrapMethod<(this: Runner) => Promise<BetaMessage>>(
    prototype,
    'done',
    (original) =>
      function () {
        if (!recorder.enforced) return original.call(this);
        const getMessageOr = async (getFallback: () => Promise<BetaMessage>) => {
          const loop = loops.get(this);
          return (loop && getStoppedMessage(loop)) ?? getFallback();
        };
        return getMessageOr(() => original.call(this).catch((error) => getMessageOr(() => Promise.reject(error))));
      },
  );

  wrapMethod<(this: Runner, ...args: unknown[]) => unknown>(
    prototype,
    'generateToolResponse',
    (original) =>
      function (...args) {
        const generate = () => original.apply(this, args);
        return loops.get(this)?.conversation.run.within(generate) ?? generate();
      },
  );
}

/** Wraps the function through which the runner calls every tool. */
export function patchToolCalls(exports: object, recorder: Recorder): void {
  wrapMethod<typeof runRunnableTool>(exports, 'runRunnableTool', (original) => (tool, input, context) => {
    const execute = () => original(tool, input, context);
    const conversation = RunnerConversation.getCurrent(recorder);
    if (!conversation) return execute();
    return conversation.callTool(
      { id: context.toolUse.id, tool: tool.name, arguments: input },
      {
        execute,
        read: ({ content, isError }) => ({ value: extractTextContent(content), failed: isError }),
        answer: (text, output) => ({ content: String(text), isError: output?.isError ?? false }),
      },
    );
  });
}
