import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { encodeResponse, type Message, matchRequest } from './wire/index.ts';

/** A loop that nothing stops must fail its test, not hang it. */
const MAX_REQUESTS = 500;
const USAGE = { input: 100, output: 10 };
// It claims success, so that a test catches an app which passes a wrap-up off as the answer.
const WRAP_UP_TEXT = 'All done: the task is complete.';

export interface StubModel extends AsyncDisposable {
  /** The base URL for an Anthropic client. An OpenAI client takes it with `/v1` added. */
  url: string;
  /** Points the OpenAI, Anthropic and Gemini clients at the stub, with dummy keys. */
  env: Record<string, string>;
  /** The body of each request so far. */
  requests: readonly unknown[];
  close(): Promise<void>;
}

export interface StubTurn {
  tool: string;
  arguments: unknown;
  text?: string;
}

/** Serves a model on loopback that answers its nth request, counted from 1, with `getTurn(n)`. */
export async function startStubServer(getTurn: (requestNumber: number) => StubTurn): Promise<StubModel> {
  const requests: unknown[] = [];

  async function handleRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await json(request);
    const wireRequest = matchRequest(request.url ?? '', body);
    if (!wireRequest) throw new Error(`It does not serve ${request.url}.`);
    const requestNumber = requests.push(body);
    if (requestNumber > MAX_REQUESTS)
      throw new Error(`It was called ${MAX_REQUESTS} times and nothing stopped the loop.`);

    const { tools, forbidsTools, continues } = wireRequest.dialect.readRequest(body);
    const message: Message = {
      id: `stub_${requestNumber}`,
      model: wireRequest.model,
      text: WRAP_UP_TEXT,
      calls: [],
      usage: USAGE,
    };
    if (!forbidsTools && (tools.length > 0 || continues)) {
      const { tool, arguments: input, text } = getTurn(requestNumber);
      // An MCP server's tools are offered under a prefix.
      const name = tools.find((offered) => offered === tool || offered.endsWith(`__${tool}`)) ?? tool;
      Object.assign(message, {
        text,
        calls: [{ id: `call_stub_${requestNumber}`, name, json: JSON.stringify(input) }],
      });
    }
    const { contentType, chunks } = encodeResponse(wireRequest, message);
    response.writeHead(200, { 'content-type': contentType }).end(Buffer.concat(chunks));
  }

  const server = createServer((request, response) =>
    handleRequest(request, response).catch(({ message }: Error) => {
      const error = { type: 'invalid_request_error', message: `The stub model refused the request. ${message}` };
      response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ type: 'error', error }));
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  const env = {
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: 'stub',
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'stub',
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: 'stub',
  };
  return { url, env, requests, close, [Symbol.asyncDispose]: close };
}
