import type { ToolCall as LangChainToolCall } from '@langchain/core/messages';
import type { StructuredTool } from '@langchain/core/tools';
import { watchInstances, wrapOnce } from '../../common/wrap.ts';
import type { Recorder, ToolCall, ToolResult } from '../../core/run.ts';
import type { ToolInvocation } from '../shared/loop.ts';
import { GraphLoop } from './graph-loop.ts';
import { findResult, isToolMessage, toToolCall, toToolResult } from './messages.ts';

type Body = (
  this: StructuredTool,
  args: unknown,
  manager?: unknown,
  config?: { toolCall?: LangChainToolCall },
) => unknown;

interface Command {
  lg_name: 'Command';
  update?: { messages?: unknown };
}

const isCommand = (output: unknown): output is Command => (output as Command | undefined)?.lg_name === 'Command';

function readOutput(output: unknown, call: ToolCall): ToolResult | undefined {
  if (isToolMessage(output)) return toToolResult(output);
  // What a generator returns shows only in the next request.
  if (Symbol.asyncIterator in Object(output)) return undefined;
  if (!isCommand(output)) return { value: output, failed: false };
  // A command's messages can be the whole transcript.
  const { messages, ...update } = output.update ?? {};
  const reply = findResult(messages, call);
  return { value: { reply: reply?.value, update }, failed: reply?.failed ?? false };
}

function createInvocation(tool: StructuredTool, call: ToolCall, execute: () => unknown): ToolInvocation<unknown> {
  const hasArtifact = tool.responseFormat === 'content_and_artifact';
  return {
    execute,
    read: (output) => readOutput(hasArtifact && Array.isArray(output) ? output[0] : output, call),
    isControlFlow: (thrown) => (thrown as { is_bubble_up?: boolean } | undefined)?.is_bubble_up === true,
    answer(text, output) {
      // A command does more than reply.
      if (isCommand(output)) return output;
      return hasArtifact ? [text, (output as unknown[] | undefined)?.[1]] : text;
    },
  };
}

/**
 * Wraps the body of each kind of tool. Not `invoke`, which also validates: `createAgent` sends the stack trace of a
 * validation error to the model, so a frame of ours in it would change the request.
 */
export function patchTools(exports: Record<string, unknown>, recorder: Recorder): void {
  const watchBody = (tool: object) =>
    wrapOnce<Body>(
      tool,
      '_call',
      (original) =>
        function _call(args, manager, config) {
          const execute = () => original.call(this, args, manager, config);
          const loop = GraphLoop.getCurrent(recorder);
          // A tool that a node calls without a model's request is not part of a turn.
          const call =
            loop && (config?.toolCall ? toToolCall(config.toolCall) : loop.findRequestedCall(this.name, args));
          return call ? loop.callTool(call, createInvocation(this, call, execute)) : execute();
        },
    );
  for (const name of ['DynamicTool', 'DynamicStructuredTool']) {
    watchBody(Object.create((exports[name] as typeof StructuredTool).prototype));
  }
  for (const name of ['Tool', 'StructuredTool']) watchInstances(exports, name, watchBody);
}
