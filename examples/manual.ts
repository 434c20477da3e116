// A hand-written loop on the manual API.
import { runLoop } from '@loopledger/instrumentation';
import OpenAI from 'openai';
import { readFile, TASK } from './support/billing.ts';

const MAX_TURNS = 10;
const model = 'gpt-4o-mini';
const client = new OpenAI();
const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: 'user', content: TASK }];
const parameters = { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] };
const tools: OpenAI.ChatCompletionTool[] = [{ type: 'function', function: { name: 'read_file', parameters } }];

const outcome = await runLoop({ name: 'reconcile' }, async (run) => {
  for (let turn = 1; turn <= MAX_TURNS; turn++) {
    const { text, calls } = await run.model({ model }, async ({ instructions, withoutTools, signal }) => {
      const { choices, usage } = await client.chat.completions.create(
        {
          model,
          tools,
          tool_choice: withoutTools ? 'none' : 'auto',
          messages: instructions ? [...messages, { role: 'system', content: instructions }] : messages,
        },
        { signal },
      );
      const { message } = choices[0] as OpenAI.ChatCompletion.Choice;
      messages.push(message);
      return {
        text: message.content ?? undefined,
        calls: (message.tool_calls ?? [])
          .filter((call) => call.type === 'function')
          .map(({ id, function: called }) => ({ id, tool: called.name, arguments: JSON.parse(called.arguments) })),
        usage: { inputTokens: usage?.prompt_tokens, outputTokens: usage?.completion_tokens },
      };
    });
    if (calls.length === 0) return text;

    for (const call of calls) {
      const content = await run.tool(call, () => readFile(call.arguments.path));
      messages.push({ role: 'tool', tool_call_id: call.id, content });
    }
  }
  return run.stop('budget-exhausted', { resource: 'turns', limit: MAX_TURNS });
});

if (outcome.status === 'failed') throw outcome.error;
console.log(outcome.status === 'completed' ? outcome.answer : `${outcome.message} Next: ${outcome.next.kind}.`);
