import { BedrockRuntimeClient, ConverseCommand, ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import { CAP, PROMPT, readFile, runVariant, stream, TOOL } from './task.mjs';

const modelId = 'us.anthropic.claude-haiku-4-5-20251001-v1:0';
const toolConfig = { tools: [{ toolSpec: { name: TOOL.name, inputSchema: { json: TOOL.parameters } } }] };

async function requestBlock(client, params) {
  if (!stream) return (await client.send(new ConverseCommand(params))).output.message.content[0];
  const events = await Array.fromAsync((await client.send(new ConverseStreamCommand(params))).stream);
  const toolUse = events.find((event) => event.contentBlockStart)?.contentBlockStart.start.toolUse;
  const deltas = events.flatMap((event) => event.contentBlockDelta?.delta ?? []);
  const text = deltas.map((delta) => delta.text ?? delta.toolUse.input).join('');
  return toolUse ? { toolUse: { ...toolUse, input: JSON.parse(text) } } : { text };
}

async function runConverseLoop(client) {
  const messages = [{ role: 'user', content: [{ text: PROMPT }] }];
  for (let turn = 1; turn <= CAP; turn++) {
    const block = await requestBlock(client, { modelId, messages, toolConfig });
    if (!block.toolUse) return block.text;
    const toolResult = { toolUseId: block.toolUse.toolUseId, content: [{ text: readFile(block.toolUse.input) }] };
    messages.push({ role: 'assistant', content: [block] }, { role: 'user', content: [{ toolResult }] });
  }
}

runVariant({
  converse: () => runConverseLoop(new BedrockRuntimeClient()),
  // The scripted model serves every API at its HTTP/1.1 address.
  converseOverHttp1: () =>
    runConverseLoop(
      new BedrockRuntimeClient({ endpoint: process.env.ANTHROPIC_BASE_URL, requestHandler: new NodeHttpHandler() }),
    ),
  async strands() {
    const [{ Agent, BedrockModel, tool }, { z }] = await Promise.all([import('@strands-agents/sdk'), import('zod')]);
    const tools = [tool({ ...TOOL, inputSchema: z.object({ path: z.string() }), callback: readFile })];
    const agent = new Agent({ model: new BedrockModel({ modelId, stream }), tools, printer: false });
    return String(await agent.invoke(PROMPT, { limits: { turns: CAP } }));
  },
});
