import type { FunctionCallItem } from '@openai/agents';
import { wrapInstanceMethod, wrapMethod } from '../../common/wrap.ts';
import type { Recorder } from '../../core/run.ts';
import { AgentsLoop } from './agents-loop.ts';
import { toToolCall, toToolResult } from './items.ts';

interface Details {
  toolCall?: FunctionCallItem;
  signal?: AbortSignal;
}

interface ToolOptions {
  name?: string;
  execute(input: unknown, context: unknown, details?: Details): unknown;
}

/** The SDK gives the model one fixed sentence for every error, which would make a timeout look like a repeat. */
const thrownErrors = new WeakMap<FunctionCallItem, unknown>();

function withErrorCapture(options: ToolOptions): ToolOptions {
  const execute: ToolOptions['execute'] = async (input, context, details) => {
    try {
      return await options.execute(input, context, details);
    } catch (error) {
      if (details?.toolCall) thrownErrors.set(details.toolCall, error);
      throw error;
    }
  };
  return Object.create(options, { name: { value: options.name || options.execute.name }, execute: { value: execute } });
}

function watchInvocation(recorder: Recorder, details: Details | undefined, execute: () => unknown): unknown {
  const loop = AgentsLoop.getCurrent(recorder);
  const item = details?.toolCall;
  const call = item && toToolCall(item);
  if (!loop || !call) return execute();
  // In place, because the SDK keys private state on this object.
  if (loop.run.signal) details.signal = loop.addDeadline(details.signal);
  return loop.callTool<unknown>(call, {
    execute,
    read(output) {
      if (thrownErrors.has(item)) return { value: thrownErrors.get(item), failed: true };
      if (!loop.childPaused) return toToolResult(output);
      loop.childPaused = false;
      return undefined;
    },
    answer: (text) => text,
  });
}

export function patchTools(exports: Record<string, unknown>, recorder: Recorder): void {
  wrapMethod<(options: ToolOptions) => unknown>(
    exports,
    'tool',
    (original) => (options) => original(withErrorCapture(options)),
  );
  if (!('invokeFunctionTool' in exports)) return;
  wrapMethod<(args: { details?: Details }) => unknown>(
    exports,
    'invokeFunctionTool',
    (original) => (args) => watchInvocation(recorder, args.details, () => original(args)),
  );
}

/** For releases without `invokeFunctionTool`, whose runner calls a tool's own `invoke`. */
export function watchTool(tool: object, recorder: Recorder): void {
  wrapInstanceMethod<(context: unknown, input: string, details?: Details) => unknown>(
    tool,
    'invoke',
    (original) =>
      function (this: unknown, ...args) {
        return watchInvocation(recorder, args[2], () => original.apply(this, args));
      },
  );
}
