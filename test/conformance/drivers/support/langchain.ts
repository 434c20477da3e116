import { hash } from 'node:crypto';
import type { Answer, Driver, Load, Task } from '../../types.ts';

const steps = (limit: number) => [{ budget: { resource: 'graph_steps', limit } }];
const because = 'The recursion limit counts graph steps, two to a turn.';

export const LANGCHAIN: Partial<Driver> = {
  differs: {
    cap: { because, runs: steps(6) },
    'stall until the cap': { because, runs: steps(14) },
    'sub-agent at its cap': { because, runs: [{}, ...steps(6)] },
  },
};

export async function createModelAndTools(task: Task, load: Load) {
  const { ChatOpenAI } = await load('@langchain/openai');
  const { StructuredTool, tool } = await load('@langchain/core/tools');
  class OwnTool extends StructuredTool {
    #execute;
    constructor(execute, fields) {
      super();
      Object.assign(this, fields);
      this.#execute = execute;
    }
    _call(args) {
      return this.#execute(args);
    }
  }
  const build = task.variant === 'tool classes' ? (...args) => new OwnTool(...args) : tool;
  const returning = [task.stopAfterTool, task.finalTool];
  const tools = task.tools.map(({ name, description, parameters, execute }) =>
    build((args) => execute(args), { name, description, schema: parameters, returnDirect: returning.includes(name) }),
  );
  return {
    model: new ChatOpenAI({
      model: 'gpt-4o-mini',
      configuration: { baseURL: process.env.OPENAI_BASE_URL },
      maxRetries: task.variant === 'retry' ? 0 : 1,
    }),
    tools,
  };
}

async function runOnce(graph, input, task: Task) {
  const recursionLimit = 2 * (task.maxTurns ?? 40);
  const config = { signal: task.signal, recursionLimit, configurable: { thread_id: hash('sha1', task.prompt) } };
  if (!task.stream) return graph.invoke(input, config);
  const state = {};
  for await (const [mode, chunk] of await graph.stream(input, { ...config, streamMode: ['values', 'messages'] })) {
    if (mode === 'values') Object.assign(state, chunk);
    else if (task.variant === 'leave early') break;
  }
  return state;
}

export async function runGraph(graph, task: Task, load: Load): Promise<Answer> {
  let state = await runOnce(graph, { messages: [{ role: 'user', content: task.prompt }] }, task);
  if (task.resume) {
    const { Command } = await load('@langchain/langgraph');
    state = await runOnce(graph, new Command({ resume: { decisions: [{ type: task.resume }] } }), task);
  }
  const messages = state.messages.map((message) => ({
    type: message.getType(),
    text: message.text,
    tool_calls: message.tool_calls,
    status: message.status,
  }));
  const details = { messages, structured: state.structuredResponse, paused: state.__interrupt__?.length };
  return { text: messages.at(-1).text, details, result: state };
}
