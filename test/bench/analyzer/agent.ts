// Runs every task once under the instrumentation named by the argument, so that the load is made of real spans.
import { openai } from '@ai-sdk/openai';
import { isStepCount, registerTelemetry, ToolLoopAgent, tool } from 'ai';
import { z } from 'zod';
import { generateFileText, TASKS, type Task } from './tasks.ts';

const INSTRUCTIONS = 'You reconcile invoices with payments. Read the files you need, then say what is unpaid.';
const inputSchema = z.object({ path: z.string() });

async function withAiSdk(task: Task): Promise<void> {
  await new ToolLoopAgent({
    id: 'reconcile',
    model: openai.chat('gpt-4o-mini'),
    instructions: INSTRUCTIONS,
    stopWhen: isStepCount(task.turns),
    tools: {
      read_file: tool({ description: 'Read a file', inputSchema, execute: ({ path }) => generateFileText(path) }),
    },
  }).generate({ prompt: task.name });
}

async function withOpenInference(): Promise<(task: Task) => Promise<void>> {
  const { trace } = await import('@opentelemetry/api');
  const { OpenAIInstrumentation } = await import('@arizeai/openinference-instrumentation-openai');
  const { default: OpenAI } = await import('openai');
  new OpenAIInstrumentation().manuallyInstrument(OpenAI);
  const client = new OpenAI();
  const tools = [{ type: 'function', function: { name: 'read_file', parameters: z.toJSONSchema(inputSchema) } }];
  return (task) =>
    trace.getTracer('app').startActiveSpan('reconcile', async (span) => {
      const messages: object[] = [
        { role: 'system', content: INSTRUCTIONS },
        { role: 'user', content: task.name },
      ];
      for (let turn = 0; turn < task.turns; turn++) {
        const [{ message }] = (await client.chat.completions.create({ model: 'gpt-4o-mini', messages, tools })).choices;
        const [call] = message.tool_calls ?? [];
        if (!call) break;
        const content = generateFileText(JSON.parse(call.function.arguments).path);
        messages.push(message, { role: 'tool', tool_call_id: call.id, content });
      }
      span.end();
    });
}

const producer = process.argv[2];
const sdk = producer === 'loopledger' ? undefined : new (await import('@opentelemetry/sdk-node')).NodeSDK();
sdk?.start();
if (producer === 'ai-sdk') registerTelemetry(new (await import('@ai-sdk/otel')).OpenTelemetry());
const run = producer === 'openinference' ? await withOpenInference() : withAiSdk;
// OpenInference writes each message as attributes, and a long run would pass the SDK's limit of 128.
for (const task of producer === 'openinference' ? TASKS.short : [...TASKS.short, ...TASKS.long]) await run(task);
await sdk?.shutdown();
