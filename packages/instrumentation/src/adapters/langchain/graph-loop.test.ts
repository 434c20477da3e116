import { AIMessage, ToolMessage } from '@langchain/core/messages';
import { GraphRecursionError, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { toolsCondition } from '@langchain/langgraph/prebuilt';
import { Pregel } from '@langchain/langgraph/pregel';
import { DEFAULT_CONFIG } from '@loopledger/ledger';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import OpenAI from 'openai';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { outcomeOf } from '../../core/attach.ts';
import { LoopRecorder } from '../../recorder/recorder.ts';
import { wrapFetch } from '../../transport/fetch.ts';
import { patchGraphs, recordErrorClass } from './graph.ts';

const exporter = new InMemorySpanExporter();
const recorder = new LoopRecorder({ config: DEFAULT_CONFIG });
recorder.provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
recordErrorClass({ GraphRecursionError });
patchGraphs({ Pregel }, recorder);

const getRuns = () =>
  exporter
    .getFinishedSpans()
    .map((span) => span.attributes)
    .filter((attributes) => 'loop.run.iterations' in attributes);

const buildReply = (turn: number) => ({ content: '', tool_calls: [{ id: `call_${turn}`, name: 'look', args: {} }] });

function invokeGraph(agent) {
  return new StateGraph(MessagesAnnotation)
    .addNode('agent', async ({ messages }) => ({ messages: [await agent(messages)] }))
    .addNode('tools', ({ messages }) => ({ messages: [new ToolMessage('Seen.', messages.at(-1).tool_calls[0].id)] }))
    .addEdge('__start__', 'agent')
    .addConditionalEdges('agent', toolsCondition)
    .addEdge('tools', 'agent')
    .compile()
    .invoke({ messages: ['Look.'] });
}

const withClient = (model) => async (transcript) => {
  const reply = new AIMessage(model(transcript));
  const calls = reply.tool_calls.map(({ id, name }) => ({ id, function: { name, arguments: '{}' } }));
  const fetch = async () => Response.json({ choices: [{ message: { tool_calls: calls }, finish_reason: 'stop' }] });
  const messages = transcript.map(({ type, content, tool_call_id }) => ({
    role: { ai: 'assistant', human: 'user' }[type] ?? type,
    content,
    tool_call_id,
  }));
  await new OpenAI({ apiKey: 'none', fetch: wrapFetch(fetch, recorder) }).chat.completions.create({
    model: 'scripted',
    messages,
  });
  return reply;
};

afterEach(() => {
  exporter.reset();
  recorder.configure({ config: DEFAULT_CONFIG });
});

describe.each([
  ["calls a provider's client", withClient],
  ['gets its replies out of sight', (model) => (transcript) => new AIMessage(model(transcript))],
])('a node that %s', (_, agentOn) => {
  it('takes the turns of its graph', async () => {
    await invokeGraph(agentOn(({ length }) => (length < 5 ? buildReply(length) : 'Done.')));
    expect(getRuns()).toMatchObject([{ 'loop.stop_reason': 'success', 'loop.run.iterations': 3 }]);
  });

  it('is judged, and stopped at the limit', async () => {
    recorder.configure({ config: { ...DEFAULT_CONFIG, mode: 'enforce', budget: { max_turns: 5 } } });
    const model = vi.fn(({ length }) => buildReply(length));
    const error = await invokeGraph(agentOn(model)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(GraphRecursionError);
    expect(outcomeOf(error)).toMatchObject({ stopReason: 'budget-exhausted', stall: { kind: 'repeat' } });
    expect(model).toHaveBeenCalledTimes(5);
  });
});

it('does not take a graph that ends on a malformed call for a success', async () => {
  const malformed = { content: '', invalid_tool_calls: [{ id: 'call', name: 'look', args: '{' }] };
  await invokeGraph(({ length }) => new AIMessage(length === 1 ? buildReply(length) : malformed));
  expect(getRuns()).toMatchObject([{ 'loop.stop_reason': 'error' }]);
});
