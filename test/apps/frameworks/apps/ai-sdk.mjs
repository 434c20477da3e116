// node ai-sdk.mjs generate|stream|agent|hand-written-cap
import * as sdk from 'ai';
import { CAP, model, PROMPT, tools } from './ai-sdk-options.mjs';

const options = { model, tools, ...(sdk.stepCountIs ? { stopWhen: sdk.stepCountIs(CAP) } : { maxSteps: CAP }) };

async function readText(result) {
  await result.consumeStream();
  return result.text;
}

const variants = {
  generate: async () => (await sdk.generateText({ ...options, prompt: PROMPT })).text,
  stream: () => readText(sdk.streamText({ ...options, prompt: PROMPT })),
  agent: async () => readText(await new sdk.Experimental_Agent(options).stream({ prompt: PROMPT })),
  async 'hand-written-cap'() {
    const stopWhen = ({ steps }) => steps.length >= CAP;
    return (await sdk.generateText({ ...options, stopWhen, prompt: PROMPT })).text;
  },
};
console.log(await variants[process.argv[2]]());
