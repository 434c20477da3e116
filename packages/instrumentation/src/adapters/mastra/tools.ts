import { wrapMethod } from '../../common/wrap.ts';
import type { Recorder, ToolCall, ToolResult } from '../../core/run.ts';
import { MastraLoop } from './agent-loop.ts';

interface CallContext {
  toolCallId?: string;
  suspend?(...args: unknown[]): unknown;
}

/** Mastra's loop passes a flat context, and an app's own tool gets the call's part of it under `agent`. */
interface ToolContext extends CallContext {
  abortSignal?: AbortSignal;
  agent?: CallContext;
}

type Execute = (this: unknown, args: unknown, context?: ToolContext) => unknown;

const watched = new WeakSet<object>();

function readOutput(tool: string, output: unknown): ToolResult {
  // Reading descriptors calls no getter of the tool's result.
  const [error, text] = ['error', 'text'].map((key) => Object.getOwnPropertyDescriptor(output ?? {}, key)?.value);
  // A sub-agent's answer comes with the ids of its thread; arguments that fail validation come back as a result.
  return { value: tool.startsWith('agent-') ? (text ?? output) : output, failed: error === true };
}

function recordToolCall(loop: MastraLoop, call: ToolCall, context: ToolContext, execute: () => unknown): unknown {
  let suspended = false;
  const callContext = context.agent ?? context;
  const { suspend } = callContext;
  if (suspend) {
    callContext.suspend = (...payload) => {
      suspended = true;
      return suspend(...payload);
    };
  }
  context.abortSignal = loop.addDeadline(context.abortSignal);
  return loop.callTool(call, {
    execute,
    read: (output) => (suspended ? undefined : readOutput(call.tool, output)),
    isControlFlow: () => suspended,
    answer: (text) => text,
  });
}

/** In place, because Mastra keys state on the identity of its tools. */
export function watchTool(name: string, tool: object, recorder: Recorder): void {
  if (watched.has(tool) || typeof (tool as { execute?: unknown }).execute !== 'function') return;
  watched.add(tool);
  wrapMethod<Execute>(
    tool,
    'execute',
    (original) =>
      function (args, context) {
        const execute = () => original.call(this, args, context);
        const loop = MastraLoop.getCurrent(recorder);
        const id = (context?.agent ?? context)?.toolCallId;
        // A processor that runs a tool without a model's request has no call id.
        if (!loop || !context || !id) return execute();
        return recordToolCall(
          loop,
          loop.findRequestedCall(id) ?? { id, tool: name, arguments: args },
          context,
          execute,
        );
      },
  );
}

/** A tool that `prepareStep` or a processor adds is not among those that the loop starts with. */
export function patchCreateTool(exports: Record<string, unknown>, recorder: Recorder): void {
  wrapMethod<(options: unknown) => { id: string }>(exports, 'createTool', (original) => (options) => {
    const tool = original(options);
    recorder.runSafely(() => watchTool(tool.id, tool, recorder));
    return tool;
  });
}
