// Hand-written loops on plain `fetch`, each with one habit that breaks the chain of tool call ids.
import { CAP, PROMPT, readFile, runVariant, TOOL } from './task.mjs';

const tools = [{ type: 'function', function: TOOL }];
const toUserMessage = (content) => ({ role: 'user', content });

async function complete(messages, params = { tools }) {
  const body = JSON.stringify({ model: 'gpt-4o-mini', messages, ...params });
  const response = await fetch(`${process.env.OPENAI_BASE_URL}/chat/completions`, { method: 'POST', body });
  return (await response.json()).choices[0].message;
}

async function runLoop({ cap = CAP, onToolCall, prepareMessages = (messages) => messages, nudge, finish }) {
  let messages = [toUserMessage(PROMPT)];
  for (let turn = 1; turn <= cap; turn++) {
    messages = await prepareMessages(messages, turn);
    const message = await complete(messages);
    const [call] = message.tool_calls ?? [];
    if (!call && !nudge) return message.content;
    if (call) onToolCall?.(turn);
    const result = call && {
      role: 'tool',
      tool_call_id: call.id,
      content: readFile(JSON.parse(call.function.arguments)),
    };
    messages.push(message, result ?? toUserMessage(nudge(turn)));
  }
  return finish && (await finish(messages)).content;
}

const runCompactingLoop = (compact) =>
  runLoop({ cap: 40, prepareMessages: (messages) => (messages.length > 6 ? compact(messages) : messages) });

const runThrowingLoop = () =>
  runLoop({
    onToolCall(turn) {
      if (turn === 2) throw new Error('ENOENT');
    },
  });

runVariant({
  plain: () => runLoop({}),
  throwingAfterLongerRun: () => runLoop({}).then(runThrowingLoop),
  throwingWithExitCode: () => runThrowingLoop().finally(() => (process.exitCode = 1)),
  forcedAnswer: () => runLoop({ finish: (messages) => complete(messages, { tools, tool_choice: 'none' }) }),
  forcedAnswerWithoutTools: () =>
    runLoop({ finish: (messages) => complete([...messages, toUserMessage('Answer now.')], {}) }),
  stepCounter: () =>
    runLoop({ prepareMessages: (messages, turn) => [...messages, toUserMessage(`Step ${turn} of ${CAP}`)] }),
  nudge: () => runLoop({ cap: 40, nudge: () => 'The task is not finished. Use a tool.' }),
  validator: () => runLoop({ cap: 40, nudge: (turn) => `ValidationError: "${'x'.repeat(turn)}" is required` }),
  slidingWindow: () => runCompactingLoop((messages) => [messages[0], ...messages.slice(-2)]),
  compactionWithTask: () => runCompactingLoop(([task]) => [task, toUserMessage('Bisher: drei Dateien gelesen.')]),
  compactionWithoutTask: () =>
    runCompactingLoop(() => [toUserMessage('Summary of the work so far: three files read.')]),
  compactionByModel: () =>
    runCompactingLoop(async (messages) => {
      const { content } = await complete([...messages, toUserMessage('Write a handover note.')], {});
      return [toUserMessage(content)];
    }),
  /** Wraps `fetch` as an error tracker does, then replaces it as a polyfill does. */
  async replacedFetch() {
    const { fetch: undiciFetch } = await import('undici');
    globalThis.fetch = undiciFetch;
    const inner = globalThis.fetch;
    globalThis.fetch = async (...args) => {
      const response = await inner(...args);
      await response.clone().text();
      return response;
    };
    return runLoop({});
  },
});
