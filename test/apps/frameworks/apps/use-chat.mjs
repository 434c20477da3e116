// A chat route, and the client that `useChat` wraps. node use-chat.mjs client-tool|client-tool-with-cap|server-tool [N]
// With N, that many other processes serve the route in turn.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Chat } from '@ai-sdk/react';
import * as sdk from 'ai';
import { CAP, declaration, model, PROMPT, readFile, tools } from './ai-sdk-options.mjs';

const [variant, processCount] = process.argv.slice(2);
const hasClientTool = variant !== 'server-tool';

async function startRoute() {
  const server = createServer(async (request, response) => {
    const { messages } = await json(request);
    sdk
      .streamText({
        model,
        tools: hasClientTool ? { read_file: declaration } : tools,
        stopWhen: variant === 'client-tool-with-cap' ? sdk.stepCountIs(5) : undefined,
        messages: await sdk.convertToModelMessages(messages),
        onError: ({ error }) => console.log(error.name),
      })
      .pipeUIMessageStreamToResponse(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: server.address().port, close: () => server.close().closeAllConnections() };
}

async function forkRoute() {
  const child = fork(import.meta.filename, [variant]);
  const [port] = await once(child, 'message');
  return { port, close: () => child.disconnect() };
}

async function runChat(routes) {
  const finished = Promise.withResolvers();
  let requestCount = 0;
  const chat = new Chat({
    transport: new sdk.DefaultChatTransport({
      fetch: (_url, init) => fetch(`http://127.0.0.1:${routes[requestCount % routes.length].port}`, init),
    }),
    sendAutomaticallyWhen: (state) => requestCount < CAP && sdk.lastAssistantMessageIsCompleteWithToolCalls(state),
    async onToolCall({ toolCall: { toolName, toolCallId, input } }) {
      if (hasClientTool) chat.addToolOutput({ tool: toolName, toolCallId, output: await readFile(input) });
    },
    onFinish({ finishReason }) {
      if (++requestCount === CAP || finishReason !== 'tool-calls') finished.resolve();
    },
    onError: finished.resolve,
  });
  await chat.sendMessage({ text: PROMPT });
  await finished.promise;
  console.log(chat.lastMessage.parts.findLast(({ type }) => type === 'text')?.text);
  for (const route of routes) route.close();
}

if (process.send) {
  const { port, close } = await startRoute();
  process.once('disconnect', close).send(port);
} else {
  await runChat(await Promise.all(processCount ? Array.from({ length: processCount }, forkRoute) : [startRoute()]));
}
