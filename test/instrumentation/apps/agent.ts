// An AI SDK agent on an in-process model, for the apps beside this file. It imports nothing of ours.
import { generateText, isStepCount, jsonSchema, tool } from 'ai';

const usage = { inputTokens: { total: 10 }, outputTokens: { total: 5 } };

/** Reads `turns - 1` different files, then answers. It never yields to the event loop. */
function createReaderSettings(turns, onTool = () => {}) {
  let turn = 0;
  const model = {
    specificationVersion: 'v4',
    provider: 'scripted',
    modelId: 'in-process',
    supportedUrls: {},
    async doGenerate() {
      const call = {
        type: 'tool-call',
        toolCallId: `call-${++turn}`,
        toolName: 'read_file',
        input: `{"file":${turn}}`,
      };
      const [part, unified] = turn < turns ? [call, 'tool-calls'] : [{ type: 'text', text: 'Done.' }, 'stop'];
      return { content: [part], finishReason: { unified }, usage, warnings: [] };
    },
  };
  const execute = async ({ file }) => (await onTool(file)) ?? `The text of file ${file}.`;
  return { model, tools: { read_file: tool({ inputSchema: jsonSchema({ type: 'object' }), execute }) } };
}

export function runAgent({ turns = 3, name = 'clerk', cap = turns, onTool = () => {} } = {}) {
  return generateText({
    ...createReaderSettings(turns, onTool),
    prompt: 'Read the files.',
    stopWhen: isStepCount(cap),
    telemetry: { functionId: name },
  });
}

/** One step a call, as the SDK's manual does it. */
export async function runOwnLoop() {
  const settings = createReaderSettings(10);
  const messages = [{ role: 'user', content: 'Read the files.' }];
  for (;;) {
    const { finishReason, responseMessages } = await generateText({ ...settings, messages });
    if (finishReason !== 'tool-calls') return;
    messages.push(...responseMessages);
  }
}
