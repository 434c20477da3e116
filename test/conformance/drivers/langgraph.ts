import { createScript } from '../../../examples/support/model-server.ts';
import { ANSWER, buildReadReply, expectSuccess } from '../scenarios.ts';
import type { Driver, Task } from '../types.ts';
import { createModelAndTools, LANGCHAIN, runGraph } from './support/langchain.ts';
import { createVariant, REAL_USE } from './support/variants.ts';

const RECURSION_LIMIT = 8;
const draft = ({ turn }) => ({ text: `Draft ${'one two three four five six'.split(' ')[turn - 1]}.` });

/** The loop that LangGraph's tutorials build. */
function buildAgentGraph(task: Task, { graph, prebuilt, model, tools }) {
  const bound = model.bindTools(tools);
  const toolNode = new prebuilt.ToolNode(tools);
  const callModel = async ({ messages }) => {
    if (task.variant !== 'model.stream') return { messages: [await bound.invoke(messages)] };
    const chunks = await Array.fromAsync(await bound.stream(messages));
    return { messages: [chunks.reduce((whole, chunk) => whole.concat(chunk))] };
  };
  const callTools = async (state) => {
    const calls = state.messages.at(-1).tool_calls;
    if (calls.some(({ name }) => name === task.approvalTool)) graph.interrupt('May I?');
    if (task.variant !== 'tools by hand') return toolNode.invoke(state);
    const reply = async ({ id, name, args }) => {
      const content = await tools.find((tool) => tool.name === name).invoke(args);
      return { role: 'tool', tool_call_id: id, content };
    };
    return { messages: await Promise.all(calls.map(reply)) };
  };
  const isLast = ({ messages }) => tools.find(({ name }) => name === messages.at(-1).name)?.returnDirect;
  return new graph.StateGraph(graph.MessagesAnnotation)
    .addNode('agent', callModel, {
      retryPolicy: task.variant === 'retry' ? { initialInterval: 1, jitter: false } : undefined,
    })
    .addNode('tools', callTools)
    .addEdge(graph.START, 'agent')
    .addConditionalEdges('agent', prebuilt.toolsCondition)
    .addConditionalEdges('tools', (state) => (isLast(state) ? graph.END : 'agent'));
}

function buildGraph(task: Task, parts) {
  const { graph, model } = parts;
  const { START } = graph;
  const write = async ({ messages }) => ({ messages: [await model.invoke(messages)] });
  const checkpointer = task.approvalTool && new graph.MemorySaver();
  const compileGraph = (nodes: object, ...edges: string[][]) => {
    const builder = new graph.StateGraph(graph.MessagesAnnotation).addNode(nodes);
    return edges.reduce((built, [from, to]) => built.addEdge(from, to), builder).compile({ checkpointer });
  };
  const agent = () => buildAgentGraph(task, parts);
  switch (task.variant) {
    case 'subgraph':
      return compileGraph({ research: agent().compile({ name: 'researcher' }) }, [START, 'research']);
    case 'pipeline':
      return compileGraph({ a: write, b: write, c: write, d: write }, [START, 'a'], ['a', 'b'], ['b', 'c'], ['c', 'd']);
    case 'fan-out':
      return compileGraph({ a: write, b: write, join: write }, [START, 'a'], [START, 'b'], [['a', 'b'], 'join']);
    case 'review cycle':
      return compileGraph(
        { writer: write, critic: write },
        [START, 'writer'],
        ['writer', 'critic'],
        ['critic', 'writer'],
      );
    case 'monologue':
      return compileGraph({ writer: write }, [START, 'writer'], ['writer', 'writer']);
    case 'idle cycle':
      return compileGraph({ ping: () => ({}), pong: () => ({}) }, [START, 'ping'], ['ping', 'pong'], ['pong', 'ping']);
    case 'swallowing errors':
      return compileGraph(
        { writer: (state) => write(state).catch(() => ({})) },
        [START, 'writer'],
        ['writer', 'writer'],
      );
    case 'no model':
      return compileGraph({ copy: () => ({}) }, [START, 'copy']);
    case 'breakpoint':
      return agent().compile({ checkpointer: new graph.MemorySaver(), interruptBefore: ['tools'] });
    default:
      return agent().compile({ checkpointer });
  }
}

const createCycleScenario = (name: string, script, more) => ({
  ...createVariant(name, script, {
    stopReason: 'budget-exhausted',
    iterations: RECURSION_LIMIT,
    budget: { resource: 'graph_steps', limit: RECURSION_LIMIT },
    ...more,
  }),
  settings: { variant: name, maxTurns: RECURSION_LIMIT / 2 },
});
const twoReads = createScript(buildReadReply('alder', 'birch'), buildReadReply('cedar'), ANSWER);
const bothNew = { ...expectSuccess(3, 3), deltas: ['evidence-change', 'evidence-change'] };

export default {
  ...LANGCHAIN,
  cannot: { guardrail: 'LangGraph has no guardrails of its own.' },
  scenarios: [
    REAL_USE.invalidArguments,
    REAL_USE.unknownTool,
    REAL_USE.frameworkRetry,
    REAL_USE.abandonedStream,
    REAL_USE.resultWithGetters,
    createVariant('model.stream', twoReads, { ...bothNew, nodes: ['agent', 'agent', 'agent'] }),
    createVariant('tools by hand', twoReads, bothNew),
    createVariant('subgraph', twoReads, expectSuccess(0, 0), { ...bothNew, isChild: true }),
    createVariant('breakpoint', twoReads, { stopReason: 'needs-human', iterations: 1 }),
    createVariant('pipeline', draft, { ...expectSuccess(4, 0), nodes: ['a', 'b', 'c', 'd'] }),
    createVariant('fan-out', draft, { ...expectSuccess(2, 0), nodes: ['a, b', 'join'] }),
    createVariant('no model', draft),
    createCycleScenario(
      'review cycle',
      ({ turn }) => ({ text: turn % 2 ? 'The same draft.' : 'The same complaint.' }),
      {
        stall: { kind: 'oscillation', since_iteration: 3 },
      },
    ),
    createCycleScenario('monologue', createScript({ text: 'Let me think.' }), {
      stall: { kind: 'no-progress', since_iteration: 2 },
    }),
  ],

  async run(task, load) {
    const graph = await load('@langchain/langgraph');
    const prebuilt = await load('@langchain/langgraph/prebuilt');
    const parts = await createModelAndTools(task, load);
    return runGraph(buildGraph(task, { graph, prebuilt, ...parts }), task, load);
  },
} satisfies Driver;
