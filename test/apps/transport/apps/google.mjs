import { GoogleGenAI } from '@google/genai';
import { CAP, PROMPT, readFile, runVariant, stream, TOOL } from './task.mjs';

const model = 'gemini-2.5-flash';
const { models } = new GoogleGenAI({});
const declaration = { functionDeclarations: [{ name: TOOL.name, parametersJsonSchema: TOOL.parameters }] };
const answerCalls = (calls) =>
  calls.map(({ name, args }) => ({ functionResponse: { name, response: { output: readFile(args) } } }));

async function generateParts(params) {
  const chunks = stream
    ? await Array.fromAsync(await models.generateContentStream(params))
    : [await models.generateContent(params)];
  return chunks.flatMap(({ candidates }) => candidates[0].content.parts);
}
const joinText = (parts) => parts.map(({ text }) => text ?? '').join('');

runVariant({
  async generateContent() {
    const contents = [{ role: 'user', parts: [{ text: PROMPT }] }];
    for (let turn = 1; turn <= CAP; turn++) {
      const parts = await generateParts({ model, contents, config: { tools: [declaration] } });
      const calls = parts.flatMap(({ functionCall }) => functionCall ?? []);
      if (calls.length === 0) return joinText(parts);
      contents.push({ role: 'model', parts }, { role: 'user', parts: answerCalls(calls) });
    }
  },
  async automaticFunctionCalling() {
    const tools = [{ tool: async () => declaration, callTool: async (calls) => answerCalls(calls) }];
    const config = { tools, automaticFunctionCalling: { maximumRemoteCalls: CAP } };
    return joinText(await generateParts({ model, contents: PROMPT, config }));
  },
  async adk() {
    const [{ FunctionTool, InMemoryRunner, LlmAgent, StreamingMode }, { z }] = await Promise.all([
      import('@google/adk'),
      import('zod'),
    ]);
    const tool = new FunctionTool({ ...TOOL, parameters: z.object({ path: z.string() }), execute: readFile });
    const runner = new InMemoryRunner({ agent: new LlmAgent({ name: 'clerk', model, tools: [tool] }) });
    const events = runner.runEphemeral({
      userId: 'user',
      newMessage: { role: 'user', parts: [{ text: PROMPT }] },
      runConfig: { maxLlmCalls: CAP, streamingMode: stream ? StreamingMode.SSE : StreamingMode.NONE },
    });
    const last = (await Array.fromAsync(events)).findLast((event) => event.errorMessage || event.content);
    return last.errorMessage ?? joinText(last.content.parts);
  },
});
