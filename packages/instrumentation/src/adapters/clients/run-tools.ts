import { isDeepStrictEqual } from 'node:util';
import type { RunnerOptions } from 'openai/lib/AbstractChatCompletionRunner';
import type { ChatCompletionRunner } from 'openai/lib/ChatCompletionRunner';
import { wrapMethod } from '../../common/wrap.ts';
import { attachOutcome } from '../../core/attach.ts';
import type { Recorder, RunEnd, ToolCall } from '../../core/run.ts';
import { RunnerConversation } from './runner-conversation.ts';

const DEFAULT_MAX_CHAT_COMPLETIONS = 10;

type ToolFunction = (args: unknown, ...rest: unknown[]) => unknown;

/** A tool brings its function in `function`, or in `$callback` when a schema helper made it. */
interface Tool {
  function?: { name?: string; function?: ToolFunction };
  $callback?: ToolFunction;
}

/** From `openai` 6 the runner precedes the options in `rest`. */
type RunTools = (
  this: ChatCompletionRunner,
  client: unknown,
  params: { tools: Tool[] },
  ...rest: unknown[]
) => Promise<void>;

/** The SDK does not tell a function which call it serves. It starts them in order, but skips invalid ones. */
function findToolCall({ unansweredCalls }: RunnerConversation, tool: string, args: unknown): ToolCall | undefined {
  const named = unansweredCalls.filter((call) => call.tool === tool);
  const hasArguments = ({ arguments: json }: ToolCall) => {
    try {
      return json === args || isDeepStrictEqual(JSON.parse(json as string), args);
    } catch {
      return false;
    }
  };
  return (named.length > 1 && named.find(hasArguments)) || named[0];
}

function wrapTool(tool: Tool, conversation: RunnerConversation): Tool {
  const original = tool.$callback ?? tool.function?.function;
  if (!original) return tool;
  const name = tool.function?.name || original.name;
  const wrapped: ToolFunction = (args, ...rest) => {
    const call = findToolCall(conversation, name, args);
    const execute = () => original.call(tool.function, args, ...rest);
    if (!call) return execute();
    return conversation.callTool(call, {
      execute,
      read: (value) => ({ value, failed: false }),
      answer: (text) => text,
    });
  };
  // A schema helper's marks are not enumerable.
  const replaced = tool.$callback
    ? { $callback: { value: wrapped } }
    : { function: { value: { ...tool.function, name, function: wrapped }, enumerable: true } };
  return Object.create(Object.getPrototypeOf(tool), { ...Object.getOwnPropertyDescriptors(tool), ...replaced });
}

function classifyError({ pendingEnd }: RunnerConversation, runner: ChatCompletionRunner, error: unknown): RunEnd {
  // The SDK throws on a reply that was cut off or withheld.
  if (pendingEnd && pendingEnd.reason !== 'success') return pendingEnd;
  if (!runner.controller.signal.aborted) return { reason: 'error', error };
  // Aborting the runner is the SDK's way to end on a final-answer tool.
  return pendingEnd?.reason === 'success' && !pendingEnd.inferred ? pendingEnd : { reason: 'cancelled' };
}

/** Records `chat.completions.runTools()`. An enforced stop ends it as its cap does: quietly, on a tool's result. */
export function patchRunTools(runnerClass: unknown, recorder: Recorder): void {
  const { prototype } = runnerClass as ObjectConstructor;
  wrapMethod<RunTools>(
    prototype,
    '_runTools',
    (original) =>
      async function (client, params, ...rest) {
        if (!recorder.enabled || recorder.getScope()?.inside === 'model') {
          return original.call(this, client, params, ...rest);
        }
        const options = rest.at(rest[0] === this ? 1 : 0) as RunnerOptions | undefined;
        const limit = options?.maxChatCompletions ?? DEFAULT_MAX_CHAT_COMPLETIONS;
        const conversation = new RunnerConversation(recorder, 'openai', limit);
        const { run } = conversation;
        const tools =
          recorder.runSafely(() => params.tools.map((tool) => wrapTool(tool, conversation))) ?? params.tools;
        try {
          await run.within(() => original.call(this, client, { ...params, tools }, ...rest));
          conversation.end(conversation.inferRunEnd(limit));
        } catch (error) {
          if (!conversation.end(classifyError(conversation, this, error))) throw error;
        }
        if (!run.stopped) return;
        const last = this.allChatCompletions().at(-1);
        attachOutcome(this, run.stopped);
        if (!last || run.stopped.status === 'failed') throw conversation.stopError;
        attachOutcome(last, run.stopped);
        // What the model said beside its last calls would be taken for the final content.
        const lastMessages = [last.choices[0]?.message, this.messages.findLast(({ role }) => role === 'assistant')];
        for (const message of lastMessages) if (message) message.content = null;
      },
  );
}
