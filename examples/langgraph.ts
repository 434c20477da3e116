// An agent as a hand-built LangGraph graph. It imports nothing from loopledger.
import { tool } from '@langchain/core/tools';
import { GraphRecursionError, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { z } from 'zod';
import { readFile, TASK } from './support/billing.ts';

const tools = [
  tool(({ path }) => readFile(path), {
    name: 'read_file',
    description: 'Read a file',
    schema: z.object({ path: z.string() }),
  }),
];
const model = new ChatOpenAI({ model: 'gpt-4o-mini' }).bindTools(tools);

const graph = new StateGraph(MessagesAnnotation)
  .addNode('plan', async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
  .addNode('tools', new ToolNode(tools))
  .addEdge(START, 'plan')
  .addConditionalEdges('plan', toolsCondition)
  .addEdge('tools', 'plan')
  // The graph's name becomes the task class.
  .compile({ name: 'reconcile' });

try {
  const { messages } = await graph.invoke({ messages: [{ role: 'user', content: TASK }] }, { recursionLimit: 20 });
  console.log(messages.at(-1)?.text);
} catch (error) {
  if (!(error instanceof GraphRecursionError)) throw error;
  console.log(`No answer: ${error.message.split('\n')[0]}`);
}
