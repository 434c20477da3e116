import { hash } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import {
  type Conversation,
  encodeResponse,
  type Message,
  matchRequest,
  type WireRequest,
} from '../../packages/instrumentation/src/testing/wire/index.ts';
import { type Loopback, serveHttp2OnLoopback, serveOnLoopback } from './loopback.ts';
import type { ModelRequest, Reply, Script } from './script.ts';

export type { ModelRequest, Reply, Script, ScriptedCall } from './script.ts';

/** What the model says in place of the calls that a request forbids. */
export const WRAP_UP_TEXT = 'Here is what I have so far.';
export const MODEL_ERROR_TEXT = 'The scripted model failed.';

export interface ModelServer extends Loopback {
  /** In order of arrival. */
  requests: ModelRequest[];
  /** Points the OpenAI, Anthropic, Gemini and Bedrock clients at this server, with dummy credentials. */
  env: Record<string, string>;
}

/** A script that gives one reply a turn, and the last one from then on. */
export function createScript(...replies: Reply[]): Script {
  return ({ turn }) => replies[Math.min(turn, replies.length) - 1] as Reply;
}

/** Serves Chat Completions, Responses, Messages, Gemini and Converse from a script. */
export async function startModelServer(script: Script): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const attempts = new Map<string, number>();
  const conversationsByReply = new Map<string, Conversation>();

  function readRequest({ dialect, model, stream, ...wire }: WireRequest, headers: IncomingHttpHeaders) {
    const body = wire.body as ModelRequest['body'];
    const { forbidsTools, continues, ...sent } = dialect.readRequest(body);
    const conversation = continues ? mergeConversations(conversationsByReply.get(continues), sent) : sent;
    const key = `${hash('sha1', conversation.prompt).slice(0, 10)}_${conversation.turn}`;
    const attempt = (attempts.get(key) ?? 0) + 1;
    attempts.set(key, attempt);
    const id = `${key}_${attempt}`;
    conversationsByReply.set(id, conversation);
    const toolsAllowed = conversation.tools.length > 0 && !forbidsTools;
    return { id, request: { ...conversation, api: dialect.api, model, stream, toolsAllowed, attempt, headers, body } };
  }

  async function handleRequest(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const wireRequest = matchRequest(incoming.url ?? '', incoming.method === 'POST' ? await json(incoming) : {});
    if (!wireRequest) return sendError(response, 404);
    const { request, id } = readRequest(wireRequest, incoming.headers);
    requests.push(request);
    const reply = await script(request);
    if (reply.status) return sendError(response, reply.status);
    const { contentType, chunks } = encodeResponse(wireRequest, buildMessage(id, request, reply));
    if (reply.fault && !request.stream) return void (reply.fault === 'drop' && response.destroy());
    response.writeHead(200, { 'content-type': contentType });
    if (reply.fault) response.write(chunks[0], () => reply.fault === 'drop' && response.socket?.end());
    else response.end(Buffer.concat(chunks));
  }

  // The Bedrock client speaks only HTTP/2 by default.
  const [server, http2Server] = await Promise.all([
    serveOnLoopback(handleRequest),
    serveHttp2OnLoopback(handleRequest),
  ]);
  const env = {
    OPENAI_BASE_URL: `${server.url}/v1`,
    OPENAI_API_KEY: 'scripted',
    ANTHROPIC_BASE_URL: server.url,
    ANTHROPIC_API_KEY: 'scripted',
    GOOGLE_GEMINI_BASE_URL: server.url,
    GEMINI_API_KEY: 'scripted',
    METADATA_SERVER_DETECTION: 'none',
    AWS_ENDPOINT_URL_BEDROCK_RUNTIME: http2Server.url,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: 'scripted',
    AWS_SECRET_ACCESS_KEY: 'scripted',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  async function close(): Promise<void> {
    await Promise.all([server.close(), http2Server.close()]);
  }
  return { url: server.url, close, requests, env };
}

function mergeConversations(earlier: Conversation | undefined, sent: Conversation): Conversation {
  if (!earlier) throw new Error('The request continues a reply that this server never gave.');
  return {
    prompt: earlier.prompt,
    turn: earlier.turn + sent.turn,
    tools: sent.tools.length ? sent.tools : earlier.tools,
    results: [...earlier.results, ...sent.results],
  };
}

function buildMessage(id: string, request: ModelRequest, reply: Reply): Message {
  const calls = request.toolsAllowed || reply.defiant ? (reply.calls ?? []) : [];
  return {
    id: reply.id ?? id,
    model: request.model,
    text: reply.text ?? (calls.length ? undefined : WRAP_UP_TEXT),
    calls: calls.map(({ tool, args = {}, ...call }, index) => ({
      id: call.id ?? `call_${id}_${index}`,
      name: request.tools.find((offered) => offered.endsWith(`__${tool}`)) ?? tool,
      json: typeof args === 'string' ? args : JSON.stringify(args),
    })),
    usage: reply.usage ?? { input: 100, output: 10 },
    finish: reply.finish,
  };
}

function sendError(response: ServerResponse, status: number): void {
  const error = { type: status < 500 ? 'invalid_request_error' : 'api_error', message: MODEL_ERROR_TEXT };
  // `retry-after-ms` keeps the clients' own retries quick.
  response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' });
  response.end(JSON.stringify({ type: 'error', error }));
}
