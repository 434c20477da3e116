import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { afterAll, describe, expect, it } from 'vitest';
import { startModelServer, WRAP_UP_TEXT } from '../../examples/support/model-server.ts';

const server = await startModelServer(({ prompt, turn, results }) => {
  if (prompt === 'drop') return { fault: 'drop' };
  if (prompt === 'fail') return { status: 500 };
  return turn === 1 ? { calls: [{ tool: 'look', args: { at: prompt } }] } : { text: `Saw ${results}` };
});
afterAll(server.close);

const openai = new OpenAI({ baseURL: server.env.OPENAI_BASE_URL, apiKey: 'scripted', maxRetries: 0 });
const anthropic = new Anthropic({ baseURL: server.url, apiKey: 'scripted', authToken: null, maxRetries: 0 });
const model = 'scripted';
const schema = { type: 'object' };

describe.each([false, true])('the scripted model, stream: %s', (stream) => {
  const complete = (params) =>
    stream ? openai.chat.completions.stream(params).finalChatCompletion() : openai.chat.completions.create(params);
  const chatParams = (content) => ({
    model,
    messages: [{ role: 'user', content }],
    tools: [{ type: 'function', function: { name: 'look', parameters: schema } }],
  });

  it('speaks Chat Completions', async () => {
    const params = chatParams('sky');
    const { message } = (await complete(params)).choices[0];
    expect(message.tool_calls[0].function).toMatchObject({ name: 'look', arguments: '{"at":"sky"}' });
    params.messages.push(message, { role: 'tool', tool_call_id: message.tool_calls[0].id, content: 'blue' });
    expect((await complete(params)).choices[0].message.content).toBe('Saw blue');
  });

  it('speaks Responses, and remembers a previous response', async () => {
    const respond = (params) =>
      stream ? openai.responses.stream(params).finalResponse() : openai.responses.create(params);
    const first = await respond({ model, input: 'sea', tools: [{ type: 'function', name: 'look' }] });
    const input = [{ type: 'function_call_output', call_id: first.output[0].call_id, output: 'green' }];
    const second = await respond({ model, input, previous_response_id: first.id });
    expect(second.output[0].content[0].text).toBe('Saw green');
  });

  it('speaks Messages', async () => {
    const send = (params) =>
      stream ? anthropic.messages.stream(params).finalMessage() : anthropic.messages.create(params);
    const tools = [{ name: 'look', input_schema: schema }];
    const message = await send({ model, max_tokens: 9, tools, messages: [{ role: 'user', content: 'sun' }] });
    expect(message).toMatchObject({ content: [{ input: { at: 'sun' } }], usage: { output_tokens: 10 } });
  });

  it('answers in text when the request forbids tools', async () => {
    const { choices } = await complete({ ...chatParams('sky'), tool_choice: 'none' });
    expect(choices[0]).toMatchObject({ finish_reason: 'stop', message: { content: WRAP_UP_TEXT } });
  });

  it.each(['drop', 'fail'])('can %s a request', (prompt) => expect(complete(chatParams(prompt))).rejects.toThrow());
});
