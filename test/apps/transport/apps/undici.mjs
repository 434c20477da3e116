// Loops whose requests the wrapper of the global `fetch` cannot read. UNDICI names the package.
import { Readable } from 'node:stream';
import { CAP, PROMPT, readFile, runVariant, TOOL } from './task.mjs';

const undici = await import(process.env.UNDICI);
const url = `${process.env.OPENAI_BASE_URL}/chat/completions`;
const method = 'POST';
const readJson = async (response) => (await response).json();
const request = async (body) => (await undici.request(url, { method, body })).body.json();

async function runLoop(send, prompt = PROMPT) {
  const messages = [{ role: 'user', content: prompt }];
  const tools = [{ type: 'function', function: TOOL }];
  for (let turn = 1; turn <= CAP; turn++) {
    const { message } = (await send(JSON.stringify({ model: 'gpt-4o-mini', messages, tools }))).choices[0];
    const [call] = message.tool_calls ?? [];
    if (!call) return message.content;
    const content = readFile(JSON.parse(call.function.arguments));
    messages.push(message, { role: 'tool', tool_call_id: call.id, content });
  }
}

runVariant({
  fetch: () => runLoop((body) => readJson(undici.fetch(url, { method, body }))),
  request: () => runLoop(request),
  requestWithStream: () => runLoop((body) => request(Readable.from([body.slice(0, 9), body.slice(9)]))),
  globalFetchWithStream: () =>
    runLoop((body) => readJson(fetch(url, { method, body: new Blob([body]).stream(), duplex: 'half' }))),
  /** Three loops on the wrapped `fetch` queue for one connection, which another request has opened. */
  async queued() {
    const dispatcher = new undici.Agent({ connections: 1 });
    await (await undici.fetch(new URL('/', url), { dispatcher })).text();
    globalThis.fetch = undici.fetch;
    const send = (body) => readJson(fetch(url, { method, body, dispatcher }));
    return Promise.all(['A', 'B', 'C'].map((name) => runLoop(send, `${PROMPT} ${name}`)));
  },
});
