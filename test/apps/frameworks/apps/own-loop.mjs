// node own-loop.mjs sdk-tools|own-tools|step-counter|forced-answer
import { generateText } from 'ai';
import { CAP, declaration, model, PROMPT, readFile, tools } from './ai-sdk-options.mjs';

const variant = process.argv[2];
const messages = [{ role: 'user', content: PROMPT }];

function selectTools(step) {
  if (variant === 'own-tools') return { read_file: declaration };
  return variant === 'forced-answer' && step === CAP ? undefined : tools;
}

async function runLoop() {
  for (let step = 1; step <= CAP; step++) {
    if (variant === 'step-counter') messages.push({ role: 'user', content: `Step ${step} of ${CAP}.` });
    const result = await generateText({ model, tools: selectTools(step), messages });
    if (result.finishReason !== 'tool-calls') return result.text;
    messages.push(...(result.responseMessages ?? result.response.messages));
    if (variant !== 'own-tools') continue;
    for (const { toolCallId, toolName, input } of result.toolCalls) {
      const output = { type: 'text', value: await readFile(input) };
      messages.push({ role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, output }] });
    }
  }
  return 'No answer.';
}

console.log(await runLoop().catch((error) => error.name));
