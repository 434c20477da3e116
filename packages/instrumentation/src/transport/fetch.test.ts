import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_CONFIG } from '@loopledger/ledger';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { withModelDecision } from '../adapters/shared/model-decision.ts';
import { MIN_CAP_TIMEOUT_MS } from '../adapters/shared/turn-cap.ts';
import { outcomeOf } from '../core/attach.ts';
import { LoopRecorder } from '../recorder/recorder.ts';
import { withRunOptions } from '../recorder/scope.ts';
import { closeRuns } from '../recorder/shutdown.ts';
import { wrapFetch } from './fetch.ts';
import { IDLE_TIMEOUT_MS, NUDGE_TIMEOUT_MS } from './tracker.ts';

const MODEL_URL = 'http://model.invalid/v1/messages';
const exporter = new InMemorySpanExporter();
const recorder = new LoopRecorder({ config: DEFAULT_CONFIG });
recorder.provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });

const server = vi.fn();
const fetch = wrapFetch(server, recorder);
const tools = [{ name: 'read_file' }];
const toUserMessage = (content) => ({ role: 'user', content });
const buildInit = (messages = [toUserMessage('Task 1')], params = {}) => ({
  method: 'POST',
  body: JSON.stringify({ model: 'claude-haiku-4-5', messages, tools, ...params }),
});
const ANSWER = { content: [{ type: 'text', text: 'Done.' }], stop_reason: 'end_turn' };

function buildCallReply(path: string, name = 'read_file') {
  return { content: [{ type: 'tool_use', id: crypto.randomUUID(), name, input: { path } }], stop_reason: 'tool_use' };
}

/** Sends `messages`, and returns them with `reply` and the results of its calls. */
async function takeTurn(messages, reply, params = {}) {
  server.mockResolvedValue(Response.json(reply));
  const { content } = await (await fetch(MODEL_URL, buildInit(messages, params))).json();
  const results = content
    .filter(({ type }) => type === 'tool_use')
    .map(({ id, input }) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: `The file ${input.path} lists invoices.`,
    }));
  return [...messages, { role: 'assistant', content }, ...(results.length ? [toUserMessage(results)] : [])];
}

async function readFiles(paths: string[], messages = [toUserMessage('Task 1')]) {
  let transcript = messages;
  for (const path of paths) transcript = await takeTurn(transcript, buildCallReply(path));
  return transcript;
}

function getRunsAfter(delayMs = IDLE_TIMEOUT_MS) {
  vi.advanceTimersByTime(delayMs);
  return exporter
    .getFinishedSpans()
    .map(({ attributes }) => attributes)
    .filter((attributes) => 'loop.run.iterations' in attributes)
    .map((run) => `${run['loop.stop_reason'] ?? 'unknown'} ${run['loop.run.iterations']}`);
}

const configure = (mode: string, budget: object) => recorder.configure({ config: { ...DEFAULT_CONFIG, mode, budget } });

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => {
  closeRuns();
  vi.useRealTimers();
  server.mockReset();
  exporter.reset();
  configure('observe', {});
});

describe('observing', () => {
  it.each([
    ['another path', 'http://model.invalid/upload', buildInit()],
    ['another method', MODEL_URL, { method: 'GET' }],
    ['another body', MODEL_URL, { method: 'POST', body: '{"text":"Hi"}' }],
    ['a streamed body', MODEL_URL, { method: 'POST', body: new ReadableStream() }],
    ['no tools', MODEL_URL, buildInit(undefined, { tools: undefined })],
  ])('passes on a request with %s, and its promise, as they are', async (_, url, init) => {
    const promise = Promise.resolve(Response.json(ANSWER));
    expect(wrapFetch((...args) => args[1] === init && promise, recorder)(url, init)).toBe(promise);
    expect(Object.getOwnPropertyNames(await promise)).toEqual([]);
    expect(getRunsAfter()).toEqual([]);
  });

  it.each([
    ['text', (response) => response.text()],
    ['arrayBuffer', (response) => response.arrayBuffer()],
    ['blob', (response) => response.blob()],
    ['an async iterable', (response) => Array.fromAsync(response.body)],
    ['a clone', (response) => response.clone().json()],
    ['a tee', (response) => Array.fromAsync(response.body.tee()[1])],
    ['the original of a cancelled clone', (response) => Promise.all([response.clone().body.cancel(), response.json()])],
  ])('keeps the response object, and records it when read as %s', async (_, read) => {
    const response = Response.json(ANSWER);
    server.mockResolvedValue(response);
    expect(await fetch(MODEL_URL, buildInit())).toBe(response);
    await read(response);
    expect(getRunsAfter()).toEqual(['success 1']);
  });

  it('records a response whose own method another wrapper has replaced, and calls that method', async () => {
    const json = vi.fn(async () => ANSWER);
    server.mockResolvedValue(Object.assign(Response.json({}), { json }));
    expect(await (await fetch(MODEL_URL, buildInit())).json()).toBe(ANSWER);
    expect(json).toHaveBeenCalledOnce();
    expect(getRunsAfter()).toEqual(['success 1']);
  });

  it('leaves a response that has been read with its own prototype', async () => {
    server.mockResolvedValue(Response.json(ANSWER));
    const response = await fetch(MODEL_URL, buildInit());
    const { text } = response;
    await response.json();
    expect(Object.getPrototypeOf(response)).toBe(Response.prototype);
    await expect(text.call(response)).rejects.toThrow('Body is unusable');
  });

  it('records a Request object once through nested wrappers', async () => {
    server.mockImplementation(async (request) => (await request.json()) && Response.json(ANSWER));
    const request = new Request(MODEL_URL, { ...buildInit(), headers: { 'content-type': 'application/json' } });
    await (await wrapFetch((...args) => fetch(...args), recorder)(request)).json();
    expect(getRunsAfter()).toEqual(['success 1']);
  });

  it('reads a stream no faster than the app, and passes on its cancellation', async () => {
    const source = { pull: vi.fn((controller) => controller.enqueue(Buffer.from(': ping\n\n'))), cancel: vi.fn() };
    server.mockResolvedValue(new Response(new ReadableStream(source, { highWaterMark: 0 })));
    const reader = (await fetch(MODEL_URL, buildInit())).body.getReader({ mode: 'byob' });
    await reader.read(new Uint8Array(64));
    await new Promise(setImmediate);
    expect(source.pull).toHaveBeenCalledOnce();
    await reader.cancel('reason');
    expect(source.cancel).toHaveBeenCalledWith('reason');
    expect(getRunsAfter()).toEqual(['cancelled 1']);
  });
});

describe('iterating over a response body', () => {
  async function fetchBody(source: UnderlyingDefaultSource) {
    server.mockResolvedValue(new Response(new ReadableStream(source, { highWaterMark: 0 })));
    return (await fetch(MODEL_URL, buildInit())).body;
  }

  it('locks it, and on leaving cancels the connection and releases the lock', async () => {
    const cancel = vi.fn();
    const body = await fetchBody({ pull: (controller) => controller.enqueue(Buffer.from(': ping\n\n')), cancel });
    for await (const _ of body) {
      expect(body.locked).toBe(true);
      break;
    }
    expect(cancel).toHaveBeenCalledOnce();
    expect(await body.getReader().read()).toEqual({ done: true, value: undefined });
    expect(getRunsAfter()).toEqual(['cancelled 1']);
  });

  it("throws the connection's error, which the stream keeps", async () => {
    const error = new Error('terminated');
    const body = await fetchBody({ pull: (controller) => controller.error(error) });
    await expect(Array.fromAsync(body)).rejects.toBe(error);
    await expect(body.getReader().read()).rejects.toBe(error);
    expect(getRunsAfter()).toEqual(['error 1']);
  });
});

describe('the end of a run', () => {
  it('is a budget stop soon after a stalled loop stops calling', async () => {
    await readFiles(Array(6).fill('alder'));
    expect(getRunsAfter(MIN_CAP_TIMEOUT_MS)).toEqual(['budget-exhausted 6']);
  });

  it('is unknown below the declared cap, and after the first call of a tool', async () => {
    await takeTurn(await readFiles(['alder', 'birch']), buildCallReply('report', 'save_report'));
    configure('observe', { max_turns: 5 });
    await readFiles(['alder', 'birch', 'cedar'], [toUserMessage('Task 2')]);
    expect(getRunsAfter()).toEqual(['unknown 3', 'unknown 3']);
  });

  it('is unknown on a turn that the same loop has continued after, as when a tool throws', async () => {
    const runLoop = (taskClass: string, paths: string[]) => withRunOptions({ taskClass }, () => readFiles(paths));
    await runLoop('audit', ['alder', 'birch', 'cedar']);
    await runLoop('audit', ['elm', 'fir', 'hazel', 'larch']);
    await runLoop('refund', ['maple', 'oak']);
    expect(getRunsAfter()).toEqual(['unknown 3', 'budget-exhausted 4', 'budget-exhausted 2']);
  });

  it("does not learn a higher cap from a run that a person's message prolonged", async () => {
    await withRunOptions({ taskClass: 'chat' }, async () => {
      await readFiles(['elm', 'fir'], [...(await readFiles(['alder', 'birch'])), toUserMessage('Also check May.')]);
      await readFiles(['maple', 'oak'], [toUserMessage('Task 2')]);
    });
    expect(getRunsAfter()).toEqual(['budget-exhausted 4', 'budget-exhausted 2']);
  });

  it('is unknown when a shutdown interrupts a healthy run', async () => {
    await readFiles(['alder', 'birch', 'cedar']);
    closeRuns();
    expect(getRunsAfter()).toEqual(['unknown 3']);
  });

  it('is a budget stop when the app demands the answer', async () => {
    const transcript = await readFiles(['alder', 'birch']);
    await takeTurn([...transcript, toUserMessage('You are out of steps. Answer now.')], ANSWER);
    expect(getRunsAfter()).toEqual(['budget-exhausted 3']);
  });

  it('is never a success for an unrecognized finish reason', async () => {
    await takeTurn([toUserMessage('Task 1')], { ...ANSWER, stop_reason: 'novel_reason' });
    expect(getRunsAfter()).toEqual(['unknown 1']);
  });

  it('comes before the app has the answer on Lambda', async () => {
    using _ = vi.spyOn(recorder, 'isServerless', 'get').mockReturnValue(true);
    await takeTurn([toUserMessage('Task 1')], ANSWER);
    expect(getRunsAfter(0)).toEqual(['success 1']);
  });

  it('comes before the app has the last reply of its declared cap on Lambda', async () => {
    using _ = vi.spyOn(recorder, 'isServerless', 'get').mockReturnValue(true);
    configure('observe', { max_turns: 3 });
    const transcript = await readFiles(['alder', 'birch', 'cedar']);
    expect(getRunsAfter(0)).toEqual(['budget-exhausted 3']);
    await takeTurn(transcript, ANSWER);
    expect(getRunsAfter(0)).toEqual(['budget-exhausted 3', 'success 4']);
    // The loop has now gone past `max_turns`, so that is not its cap.
    exporter.reset();
    await readFiles(['alder', 'birch', 'cedar']);
    expect(getRunsAfter(0)).toEqual([]);
  });
});

describe('a request that answers no tool call', () => {
  it.each([
    ['Task 2', 0, ['success 1', 'success 1']],
    ['Continue.', 0, ['success 2']],
    ['TypeError: total is not a function', 0, ['success 2']],
    ['Das Feld "total" fehlt.', 0, ['success 2']],
    ['Réessaie : la somme ne correspond pas.', 0, ['success 2']],
    ['还有两张发票，请继续。', 0, ['success 2']],
    ['Ошибка в строке 4', 0, ['success 2']],
    ['Hmm, try something else.', 0, ['success 2']],
    ['Und im Mai?', 0, ['success 1', 'success 1']],
    ['五月的发票呢？', 0, ['success 1', 'success 1']],
    ['Continue.', NUDGE_TIMEOUT_MS, ['success 1', 'success 1']],
  ])('with the message "%s" after %i ms', async (text, delayMs, expected) => {
    const transcript = await takeTurn([toUserMessage('Task 1')], ANSWER);
    vi.advanceTimersByTime(delayMs);
    await takeTurn([...transcript, toUserMessage(text)], ANSWER);
    expect(getRunsAfter()).toEqual(expected);
  });

  it('continues an observed run under its own id, whatever the message', async () => {
    await withRunOptions({ id: 'job' }, async () => {
      await takeTurn([...(await takeTurn([toUserMessage('Task 1')], ANSWER)), toUserMessage('And now?')], ANSWER);
    });
    expect(getRunsAfter()).toEqual(['success 2']);
  });

  it.each([
    ['in the system prompt', [toUserMessage('Task 1')], { system: 'Be brief.\nSummary: one file was read.' }],
    ['in place of the task', [toUserMessage('Progress so far: one file.')], {}],
    [
      "as the model's turn",
      [toUserMessage('Task 1'), { role: 'assistant', content: '(2 steps omitted)' }, toUserMessage('Next.')],
      {},
    ],
  ])('continues a waiting run with a summary %s', async (_, messages, params) => {
    await readFiles(['alder']);
    await takeTurn(messages, ANSWER, params);
    expect(getRunsAfter()).toEqual(['success 2']);
  });

  it('does not join a waiting run whose prompt template reads as a summary', async () => {
    const [first, second] = ['A', 'B'].map((task) => [toUserMessage(`Task ${task}. Progress so far: none.`)]);
    const transcript = await readFiles(['alder', 'birch'], first);
    await takeTurn(second, ANSWER);
    await takeTurn(transcript, ANSWER);
    expect(getRunsAfter()).toEqual(['success 1', 'success 3']);
  });

  it('starts a run with an error report that follows the same answer in another transcript', async () => {
    const [, answer] = await takeTurn([toUserMessage('Task 1')], ANSWER);
    await takeTurn([toUserMessage('Task 2'), answer, toUserMessage('That failed.')], ANSWER);
    expect(getRunsAfter()).toEqual(['success 1', 'success 1']);
  });

  it("starts a run with a person's message to a transcript that the server keeps", async () => {
    await takeTurn([toUserMessage('Task 1')], { ...ANSWER, id: 'reply' });
    await takeTurn([toUserMessage('And in May?')], ANSWER, {
      thread: { type: 'continue', previous_message_id: 'reply' },
    });
    expect(getRunsAfter()).toEqual(['success 1', 'success 1']);
  });

  it.each([
    ['the same task', [toUserMessage('Task 1')]],
    ['a longer task', [toUserMessage('Task 10')]],
    ['a request for a summary', [toUserMessage('Write a summary of the contract.')]],
    [
      'another chat that began alike',
      [toUserMessage('Task 1'), { role: 'assistant', content: 'Done.' }, toUserMessage('Why?')],
    ],
  ])('does not join a waiting run with %s', async (_, messages) => {
    const transcript = await readFiles(['alder', 'birch']);
    await takeTurn(messages, ANSWER);
    await takeTurn(transcript, ANSWER);
    expect(getRunsAfter()).toEqual(['success 1', 'success 3']);
  });
});

describe('enforcing', () => {
  it.each([
    ['pause_turn', (id) => ({ type: 'server_tool_use', id, name: 'web_search', input: { id } })],
    ['pause_turn', (id) => ({ type: 'mcp_tool_use', id, name: 'search', input: { id } })],
    ['compaction', (id) => ({ type: 'compaction', content: `Notes ${id}` })],
  ])('keeps one budget across %s (case %#)', async (stop_reason, buildBlock) => {
    configure('enforce', { max_turns: 3 });
    async function runLoop() {
      let messages = [toUserMessage('Task 1')];
      for (const id of 'abcdef') messages = await takeTurn(messages, { content: [buildBlock(id)], stop_reason });
    }
    expect(outcomeOf(await runLoop().catch((error) => error))).toMatchObject({ stopReason: 'budget-exhausted' });
    expect(server).toHaveBeenCalledTimes(3);
    expect(getRunsAfter()).toEqual(['budget-exhausted 3']);
  });

  async function runFeedbackLoop(createFeedback: (field: string) => string) {
    let messages = [toUserMessage('Task 1')];
    for (const field of 'abcdefghijkl') {
      messages = [...(await takeTurn(messages, ANSWER)), toUserMessage(createFeedback(field))];
    }
  }

  it("keeps one budget across a validator's differing messages, which are no stall", async () => {
    configure('enforce', { max_turns: 10 });
    const error = await runFeedbackLoop((field) => `"${field}" must be a number`).catch((thrown) => thrown);
    expect(outcomeOf(error)).toMatchObject({ stopReason: 'budget-exhausted' });
    expect(server).toHaveBeenCalledTimes(10);
  });

  it('warns of a loop whose messages each start a run, and keeps one budget under a run id', async () => {
    configure('enforce', { max_turns: 3 });
    using warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const runLoop = () => runFeedbackLoop((field) => `Now field ${field}.`);
    await runLoop();
    expect(warn.mock.calls).toEqual([[expect.stringContaining('wrap it in withRunOptions({ id }')]]);
    closeRuns();
    server.mockClear();
    using directory = mkdtempDisposableSync(join(tmpdir(), 'loopledger-'));
    const store = join(directory.path, 'budgets.db');
    recorder.configure({ config: { ...DEFAULT_CONFIG, mode: 'enforce', budget: { max_turns: 3 }, store } });
    await expect(withRunOptions({ id: 'job' }, runLoop)).rejects.toThrow('stopped before it finished');
    expect(server).toHaveBeenCalledTimes(3);
  });

  it('completes a healthy run, with a warning, under a limit that needs a hook', async () => {
    configure('enforce', { max_tool_calls: 5 });
    using warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    await takeTurn(await readFiles(['alder']), ANSWER);
    expect(getRunsAfter()).toEqual(['success 2']);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('budget.max_tool_calls is not applied')]]);
  });

  it('keeps the budget of a run that was ended early and then continues', async () => {
    configure('enforce', { max_turns: 3 });
    using _ = vi.spyOn(recorder, 'isServerless', 'get').mockReturnValue(true);
    async function runLoop() {
      let messages = [toUserMessage('Task 1')];
      for (let turn = 0; turn < 9; turn++) messages = [...(await takeTurn(messages, ANSWER)), toUserMessage('Go on.')];
    }
    await expect(runLoop()).rejects.toThrow('stopped before it finished');
    expect(server).toHaveBeenCalledTimes(3);
  });

  it("applies an adapter's decision once, and does not record the request", async () => {
    const run = recorder.startRun({ framework: 'outer' });
    const decision = { kind: 'proceed', instructions: 'Wrap up.', withoutTools: true };
    const nestedFetch = wrapFetch((...args) => fetch(...args), recorder);
    await run.withinModelCall(() => withModelDecision(decision, undefined, () => nestedFetch(MODEL_URL, buildInit())));
    run.end({ reason: 'success' });
    expect(JSON.parse(server.mock.calls[0][1].body)).toMatchObject({
      messages: [{ content: 'Task 1' }, { content: 'Wrap up.' }],
      tool_choice: { type: 'none' },
    });
    expect(getRunsAfter()).toEqual(['success 0']);
  });
});
