import * as fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { encodeResponse, matchRequest } from '../testing/wire/index.ts';
import { ReplyReader } from './reply-reader.ts';
import { parseRequestBody } from './request-body.ts';
import { findRoute } from './routes.ts';

const CHAT = '/v1/chat/completions';
const MESSAGES = '/v1/messages';
const hostileText = fc.string({
  unit: fc.constantFrom('"', '\\', '[', ']', '{', '}', ',', '\n', 'é', '😀', '"messages":['),
});

/** Returns the first reply or error that the reader reports for `chunks`, and the bytes that it passes on. */
function readChunks(path: string, chunks, { contentType = '', hidesUsage = false } = {}) {
  const reports = [];
  const listener = { onReply: (reply) => reports.push(reply), onError: (error) => reports.push(error) };
  const reader = new ReplyReader(findRoute(path).format, contentType, hidesUsage, listener);
  const passed = [...chunks.map((chunk) => reader.push(Buffer.from(chunk))), reader.end() ?? Buffer.alloc(0)];
  return { reply: reports[0], passed: Buffer.concat(passed) };
}

const toEvents = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`);
const toCallChunk = (call) => ({ choices: [{ delta: { tool_calls: [call] } }] });
const FINISH_CHUNK = { choices: [{ finish_reason: 'tool_calls' }] };

describe('findRoute', () => {
  it.each([
    ['https://api.openai.com/v1/responses?beta=true', 'openai', undefined],
    ['https://a.openai.azure.com/openai/deployments/prod/chat/completions?api-version=1', 'azure.ai.openai', 'prod'],
    ['https://api.x.ai/v1/chat/completions', 'x_ai', undefined],
    [
      'https://europe-west4-aiplatform.googleapis.com/v1/models/gemini-pro:generateContent',
      'gcp.vertex_ai',
      'gemini-pro',
    ],
    [
      'https://aiplatform.googleapis.com/v1/publishers/anthropic/models/claude:streamRawPredict',
      'gcp.vertex_ai',
      'claude',
    ],
    ['https://bedrock-runtime.us-east-1.amazonaws.com/model/nova-v1%3A0/converse-stream', 'aws.bedrock', 'nova-v1:0'],
  ])('reads the provider and the model of %s', (url, provider, model) => {
    expect(findRoute(url)).toMatchObject({ provider, model });
  });

  it.each(['/v1/embeddings', '/v1/messages/count_tokens', '/v1/responses/compact', '/search?q=/chat/completions'])(
    'ignores %s',
    (path) => expect(findRoute(path)).toBeUndefined(),
  );
});

describe('parseRequestBody', () => {
  const message = fc.oneof(
    fc.record({ role: fc.constantFrom('user', 'system', 'assistant'), content: hostileText }),
    fc.record({ role: fc.constant('tool'), tool_call_id: hostileText, content: hostileText }),
    hostileText.map((id) => ({ role: 'assistant', tool_calls: [{ id, function: { name: id, arguments: id } }] })),
  );

  it('reads what a complete parse reads, whatever the strings, the order of members and the white space', () => {
    const property = fc.property(
      fc.array(message),
      hostileText,
      fc.nat(4),
      fc.nat(2),
      (messages, text, index, indent) => {
        const members = Object.entries({
          model: text,
          tools: [{ function: { name: text } }],
          stop: [text],
          metadata: { messages },
        });
        const params = Object.fromEntries(members.toSpliced(index, 0, ['messages', messages]));
        const route = findRoute(CHAT);
        expect(parseRequestBody(JSON.stringify(params, null, indent), route).request).toEqual(
          route.format.readRequest(params),
        );
      },
    );
    fc.assert(property, { numRuns: 300 });
  });

  it('parses the same number of characters however long the transcript is', () => {
    const turn = [{ role: 'assistant' }, { role: 'tool', tool_call_id: 'call', content: 'x'.repeat(100) }];
    const [short, long] = [2, 2000].map((turnCount) => {
      // Another model each time, so that neither request finds its other members in the cache.
      const model = String(turnCount).padStart(4);
      const text = JSON.stringify({ model, messages: Array(turnCount).fill(turn).flat(), tools: [] });
      using parse = vi.spyOn(JSON, 'parse');
      parseRequestBody(text, findRoute(CHAT));
      return parse.mock.calls.reduce((length, [json]) => length + json.length, 0);
    });
    expect(long).toBe(short);
  });

  it('reads each of several requests that begin and end alike', () => {
    const route = findRoute(CHAT);
    const messages = [{ role: 'user', content: 'Task' }];
    const tools = [{ function: { name: 'read' } }];
    const bodies = [
      { model: 'm', messages },
      { model: 'm', messages, tools },
      { model: 'm', messages, tool_choice: 'none', tools },
      { model: 'm', messages: [...messages, { role: 'assistant', content: 'Done.' }], tools },
      { model: 'm', messages: [], tools },
    ];
    for (const params of [...bodies, ...bodies]) {
      expect(parseRequestBody(JSON.stringify(params), route).request).toEqual(route.format.readRequest(params));
    }
  });

  it('returns undefined for a truncated body, and for the body of another service', () => {
    const text = JSON.stringify({ model: 'm', messages: [{ role: 'user', content: 'a "b" [c]' }], tools: [] });
    for (let length = 0; length < text.length; length++) {
      expect(parseRequestBody(text.slice(0, length), findRoute(CHAT))).toBeUndefined();
    }
    expect(parseRequestBody('{"to":"+15550100","messages":[{"text":"Hi"}]}', findRoute(MESSAGES))).toBeUndefined();
  });
});

describe('ReplyReader', () => {
  it.each([
    [CHAT, true],
    [CHAT, false],
    ['/v1/responses', true],
    [MESSAGES, true],
    ['/models/m:streamGenerateContent', true],
    ['/models/m:generateContent', false],
    ['/model/m/converse-stream', true],
    ['/model/m/converse', false],
  ])('reads %s (stream: %s) however the bytes are split', (path, stream) => {
    const calls = ['a', 'b'].map((id) => ({ id, name: 'read', json: JSON.stringify({ path: `é${id}` }) }));
    const message = { id: 'reply', model: 'm', text: 'Größe\n\n1', calls, usage: { input: 7, output: 3 } };
    const request = matchRequest(path, { stream, stream_options: { include_usage: true } });
    const { contentType, chunks } = encodeResponse(request, message);
    const bytes = Buffer.concat(chunks);
    const property = fc.property(fc.array(fc.nat(bytes.length), { maxLength: 60 }), (cuts) => {
      const offsets = [0, ...cuts.sort((a, b) => a - b)];
      const parts = offsets.map((offset, index) => bytes.subarray(offset, offsets[index + 1]));
      const { reply, passed } = readChunks(path, parts, { contentType });
      expect(passed.equals(bytes)).toBe(true);
      expect(reply).toMatchObject({ text: message.text, usage: { inputTokens: 7, outputTokens: 3 } });
      const inputs = reply.calls.map((call) =>
        typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments),
      );
      expect(inputs).toEqual(calls.map(({ json }) => json));
    });
    fc.assert(property, { numRuns: 25 });
  });

  it.each([undefined, 0])('starts a new tool call at each new id when index is %s', (index) => {
    const events = ['a', 'b'].flatMap((id) => [
      toCallChunk({ index, id, function: { name: 'read', arguments: '{"path":' } }),
      toCallChunk({ index, function: { arguments: `"${id}"}` } }),
    ]);
    expect(readChunks(CHAT, toEvents(...events, FINISH_CHUNK)).reply.calls).toEqual([
      { id: 'a', tool: 'read', arguments: '{"path":"a"}' },
      { id: 'b', tool: 'read', arguments: '{"path":"b"}' },
    ]);
  });

  it('reads a usage chunk without choices, and removes only that chunk on request', () => {
    const events = toEvents(FINISH_CHUNK, { usage: { prompt_tokens: 7 }, service_tier: 'flex' }, null);
    const { reply, passed } = readChunks(CHAT, [...events, 'data: [DONE]'], { hidesUsage: true });
    expect(reply.usage).toMatchObject({ inputTokens: 7, serviceTier: 'flex' });
    expect(String(passed)).toBe(`${events[0]}${events[2]}data: [DONE]`);
  });

  it('accepts a complete stream without a finish reason', () => {
    const events = [...toEvents(toCallChunk({ id: 'a', function: { name: 'read' } })), 'data: [DONE]\n\n'];
    expect(readChunks(CHAT, events).reply.calls).toHaveLength(1);
  });

  it.each([
    ['an error event', toEvents({ type: 'error', error: { type: 'overloaded_error' } })],
    ['a truncated stream', toEvents({ type: 'message_start', message: { content: [] } })],
    ['an error body', ['{"error":{"message":"No."}}']],
  ])('reports %s as an error', (_, chunks) => expect(readChunks(MESSAGES, chunks).reply).toBeInstanceOf(Error));

  it("adds Anthropic's cache and compaction tokens, and counts message iterations once", () => {
    const counts = {
      input_tokens: 10,
      output_tokens: 5,
      cache_read_input_tokens: 100,
      cache_creation_input_tokens: 30,
    };
    const iterations = [
      { type: 'compaction', input_tokens: 180_000, output_tokens: 3000 },
      { type: 'message', ...counts },
    ];
    const usage = {
      ...counts,
      cache_creation: { ephemeral_1h_input_tokens: 20 },
      service_tier: 'priority',
      iterations,
    };
    expect(readChunks(MESSAGES, [JSON.stringify({ content: [], usage })]).reply.usage).toEqual({
      inputTokens: 180_140,
      outputTokens: 3005,
      cachedInputTokens: 100,
      cacheWriteTokens: 30,
      cacheWriteHourTokens: 20,
      serviceTier: 'priority',
    });
  });
});
