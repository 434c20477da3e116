import Anthropic, { BaseAnthropic } from '@anthropic-ai/sdk';
import { DEFAULT_CONFIG } from '@loopledger/ledger';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import * as fc from 'fast-check';
import OpenAI from 'openai';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { outcomeOf, RunStoppedError } from '../core/attach.ts';
import { LoopRecorder } from '../recorder/recorder.ts';
import { withRunOptions } from '../recorder/scope.ts';
import { closeRuns } from '../recorder/shutdown.ts';
import { encodeResponse, matchRequest } from '../testing/wire/index.ts';
import { CLIENT_HOOKS } from './client-hooks.ts';
import { parseRequestBody } from './request-body.ts';
import { findRoute } from './routes.ts';
import { IDLE_TIMEOUT_MS, NUDGE_TIMEOUT_MS, RETRY_TIMEOUT_MS, Tracker } from './tracker.ts';

const exporter = new InMemorySpanExporter();
const recorder = new LoopRecorder({ config: DEFAULT_CONFIG });
recorder.provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
CLIENT_HOOKS[0].patch({ OpenAI }, recorder);
CLIENT_HOOKS[0].patch({ BaseAnthropic }, recorder);

/** Gives the calls for a turn, or a response of its own. */
let model: (conversation) => { name: string; json?: string }[] | Response;
const usage = { input: 100, output: 10 };

async function fetch(url, init) {
  const body = JSON.parse(init.body);
  const request = matchRequest(url, body);
  const reply = model({ ...request.dialect.readRequest(body), body });
  if (reply instanceof Response) return reply;
  const calls = reply.map((call, index) => ({ id: `call_${index}`, json: '{}', ...call }));
  const message = { id: 'reply', model: body.model, text: calls.length ? undefined : 'Done.', calls, usage };
  return new Response(ReadableStream.from(encodeResponse(request, message).chunks), {
    headers: body.stream ? {} : { 'content-type': 'application/json' },
  });
}

const connection = { apiKey: 'none', baseURL: 'http://model.invalid', maxRetries: 0, fetch };
const { completions } = new OpenAI(connection).chat;
const anthropic = new Anthropic({ ...connection, authToken: null });

const tools = [{ type: 'function', function: { name: 'look', strict: true, parameters: {} } }];
const buildFirstRequest = (content = 'Look.') => ({
  model: 'gpt-4o-mini',
  tools,
  messages: [{ role: 'user', content }],
});
const LOOK = [{ name: 'look' }];

/** The request that follows a completion, as an app that stores its transcript as JSON would make it. */
function buildNextRequest(params, { choices: [{ message }] }, content = 'Seen.') {
  const results = message.tool_calls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content }));
  return structuredClone({ ...params, messages: [...params.messages, message, ...results] });
}

const findSpanAttributes = (name: string) =>
  exporter
    .getFinishedSpans()
    .map((span) => span.attributes)
    .filter((attributes) => name in attributes);
const getEndedRuns = () =>
  findSpanAttributes('loop.run.iterations').map((run) => [
    run['loop.stop_reason'] ?? 'abandoned',
    run['loop.run.iterations'],
  ]);

/** The runs that have ended once no nudge can follow. */
function getRuns() {
  vi.advanceTimersByTime(NUDGE_TIMEOUT_MS);
  return getEndedRuns();
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  model = ({ turn }) => (turn === 1 ? LOOK : []);
});

afterEach(() => {
  closeRuns();
  vi.useRealTimers();
  vi.restoreAllMocks();
  exporter.reset();
});

describe.each(['observe', 'enforce'])("the SDKs' own types, mode %s", (mode) => {
  beforeEach(() => {
    recorder.configure({ config: { ...DEFAULT_CONFIG, mode } });
    model = () => [];
    return () => recorder.configure({ config: DEFAULT_CONFIG });
  });

  it('keeps withResponse()', async () => {
    const { data, response } = await completions.create(buildFirstRequest()).withResponse();
    expect([data.choices[0].message.content, response.status]).toEqual(['Done.', 200]);
    expect(getRuns()).toEqual([['success', 1]]);
  });

  it('leaves the body of asResponse() unread', async () => {
    const response = await completions.create(buildFirstRequest()).asResponse();
    expect(await response.json()).toMatchObject({ object: 'chat.completion' });
  });

  it('keeps parse(), and counts a promise that is awaited twice once', async () => {
    const parsing = completions.parse(buildFirstRequest());
    expect(await parsing).toBe(await parsing.finally(() => {}));
    expect((await parsing).choices[0].message).toHaveProperty('parsed');
    expect(getRuns()).toEqual([['success', 1]]);
  });

  it.each([
    ['openai', () => completions.create({ ...buildFirstRequest(), stream: true })],
    ['anthropic', () => anthropic.messages.create({ ...buildFirstRequest(), max_tokens: 9, stream: true })],
  ])('keeps tee() and toReadableStream() on %s', async (_, create) => {
    const [left, right] = (await create()).tee();
    const lines = (await new Response(right.toReadableStream()).text()).trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toEqual(await Array.fromAsync(left));
    expect(getRuns()).toEqual([['success', 1]]);
  });

  it('records a stream that the app leaves early as cancelled', async () => {
    const stream = await completions.create({ ...buildFirstRequest(), stream: true });
    for await (const _ of stream) break;
    expect(stream.controller.signal.aborted).toBe(true);
    expect(getRuns()).toEqual([['cancelled', 1]]);
  });

  it.each(['asResponse', 'withResponse', 'then'])("passes the SDK's error through %s()", async (method) => {
    model = () => Response.json({}, { status: 401 });
    await expect(completions.create(buildFirstRequest())[method]()).rejects.toBeInstanceOf(OpenAI.AuthenticationError);
    expect(getRuns()).toEqual([['error', 1]]);
  });
});

describe('a hand-written loop', () => {
  it('is closed as abandoned once it has been idle', async () => {
    await completions.create(buildFirstRequest());
    vi.advanceTimersByTime(IDLE_TIMEOUT_MS - 1);
    expect(getEndedRuns()).toEqual([]);
    vi.advanceTimersByTime(1);
    expect(getRuns()).toEqual([['abandoned', 1]]);
  });

  it('is cancelled, not abandoned, when its signal aborted between two calls', async () => {
    const controller = new AbortController();
    await completions.create(buildFirstRequest(), { signal: controller.signal });
    controller.abort();
    vi.advanceTimersByTime(IDLE_TIMEOUT_MS);
    expect(getRuns()).toEqual([['cancelled', 1]]);
  });

  it('stays one run when the app retries a failed call', async () => {
    const params = buildNextRequest(buildFirstRequest(), await completions.create(buildFirstRequest()));
    model = vi.fn(() => []).mockReturnValueOnce(Response.json({}, { status: 429 }));
    await completions.create(params).catch(() => completions.create(params));
    expect(getRuns()).toEqual([['success', 2]]);
  });

  it('goes on when the app rejects a final answer, and succeeds when it takes one', async () => {
    model = () => [{ name: 'submit' }];
    await completions.create(
      buildNextRequest(buildFirstRequest(), await completions.create(buildFirstRequest()), 'Wrong.'),
    );
    vi.advanceTimersByTime(RETRY_TIMEOUT_MS);
    expect(getRuns()).toEqual([['success', 2]]);
  });

  it('succeeds when it only forces one tool, for structured output', async () => {
    await completions.create({ ...buildFirstRequest(), tool_choice: { type: 'function', function: { name: 'look' } } });
    vi.advanceTimersByTime(IDLE_TIMEOUT_MS);
    expect(getRuns()).toEqual([['success', 1]]);
  });

  it('keeps its run when the last request offers no tools', async () => {
    await completions.create({
      ...buildNextRequest(buildFirstRequest(), await completions.create(buildFirstRequest())),
      tools: undefined,
    });
    expect(getRuns()).toEqual([['success', 2]]);
  });

  it('goes on after a turn that the server paused', async () => {
    const search = { type: 'server_tool_use', id: 'search', name: 'web_search', input: {} };
    model = ({ turn }) => (turn === 1 ? Response.json({ content: [search], stop_reason: 'pause_turn' }) : []);
    const params = { ...buildFirstRequest(), max_tokens: 9 };
    params.messages.push({ role: 'assistant', content: (await anthropic.messages.create(params)).content });
    await anthropic.messages.create(params);
    expect(getRuns()).toEqual([['success', 2]]);
  });

  it('is kept apart from others with the same call ids, however their calls interleave', async () => {
    model = ({ prompt, turn }) => (turn <= prompt.length ? LOOK : []);
    const prompts = fc.array(fc.constantFrom('a', 'bb', 'ccc', 'dddd'), { minLength: 2, maxLength: 5 });
    const property = fc.asyncProperty(prompts, fc.array(fc.nat(), { minLength: 25 }), async (promptList, picks) => {
      exporter.reset();
      const open = promptList.map((prompt) => ({ ...buildFirstRequest(prompt), model: prompt }));
      while (open.length > 0) {
        const [params] = open.splice((picks.pop() ?? 0) % open.length, 1);
        const completion = await completions.create(params);
        if (completion.choices[0].message.tool_calls) open.push(buildNextRequest(params, completion));
      }
      closeRuns();
      const turnsByRun = Map.groupBy(findSpanAttributes('gen_ai.request.model'), (turn) => turn['loop.run.id']);
      const actual = [...turnsByRun.values()].map((turns) => turns.map((turn) => turn['gen_ai.request.model']).join());
      expect(actual.sort()).toEqual(
        promptList
          .map((prompt) =>
            Array(prompt.length + 1)
              .fill(prompt)
              .join(),
          )
          .sort(),
      );
    });
    await fc.assert(property, { numRuns: 30 });
  });

  it.each([
    ['the same reminder', () => 'Keep going.', 1],
    ['something new', (turn) => `Try directory ${'abcdefgh'[turn]}.`, 0],
  ])('that repeats a call is stalled only if it has nothing new to say: %s', async (_, createMessage, stalls) => {
    model = () => LOOK;
    let params = buildFirstRequest();
    for (let turn = 0; turn < 8; turn++) {
      params = buildNextRequest(params, await completions.create(params));
      params.messages.push({ role: 'user', content: createMessage(turn) });
    }
    closeRuns();
    expect(findSpanAttributes('loop.run.iterations').filter((run) => run['loop.stall.kind'])).toHaveLength(stalls);
  });

  it('gets a reply that cannot be read as it came', async () => {
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    model = () => Response.json({ unexpected: true });
    expect(await completions.create(buildFirstRequest())).toEqual({ unexpected: true });
    expect(getRuns()).toEqual([['abandoned', 1]]);
  });

  it("is not recorded beneath a framework's own run", async () => {
    const run = recorder.startRun({ framework: 'outer' });
    await run.withinModelCall(() => completions.create(buildFirstRequest()));
    vi.advanceTimersByTime(IDLE_TIMEOUT_MS);
    run.end({ reason: 'success' });
    expect(getRuns()).toEqual([['success', 0]]);
  });
});

describe('enforcing on a hand-written loop', () => {
  function enforce(budget) {
    recorder.configure({ config: { ...DEFAULT_CONFIG, mode: 'enforce', budget } });
  }
  afterEach(() => recorder.configure({ config: DEFAULT_CONFIG }));

  it("throws in place of the wrap-up, and leaves the app's transcript alone", async () => {
    enforce({ max_turns: 2 });
    const params = buildNextRequest(buildFirstRequest(), await completions.create(buildFirstRequest()));
    const before = structuredClone(params);
    const error = await completions.create(params).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RunStoppedError);
    expect(outcomeOf(error).work).toMatchObject({ summary: 'Done.', toolResults: [{ result: 'Seen.' }] });
    expect(params).toEqual(before);
  });

  it('refuses a retry of the stopped request, unless it comes with other options', async () => {
    enforce({ max_turns: 2 });
    const params = buildNextRequest(buildFirstRequest(), await completions.create(buildFirstRequest()));
    const stop = await completions.create(params).catch((thrown) => thrown);
    model = vi.fn(() => []);
    await expect(completions.create(params)).rejects.toBe(stop);
    await expect(completions.create(structuredClone(params))).rejects.toBe(stop);
    expect(model).not.toHaveBeenCalled();
    await withRunOptions({ budget: { max_turns: 9 } }, () => completions.create(params));
    expect(getRuns().map(([reason]) => reason)).toEqual(['budget-exhausted', 'success']);
  });

  it("asks for a stream's usage under a token limit, and keeps the extra chunk from the app", async () => {
    enforce({ max_tokens: 10_000 });
    model = () => [];
    const chunks = await Array.fromAsync(await completions.create({ ...buildFirstRequest(), stream: true }));
    expect(chunks.filter((chunk) => chunk.usage)).toEqual([]);
    closeRuns();
    expect(findSpanAttributes('gen_ai.usage.input_tokens')[0]['gen_ai.usage.input_tokens']).toBe(usage.input);
  });
});

it('closes the least recently active conversation when too many are open', () => {
  const tracker = new Tracker(recorder, 3);
  const route = findRoute('/chat/completions');
  const request = { route, body: parseRequestBody(JSON.stringify(buildFirstRequest()), route) };
  const conversations = Array.from({ length: 4 }, () => tracker.assign(request));
  expect(conversations.map(({ hasEnded }) => hasEnded)).toEqual([true, false, false, false]);
});
