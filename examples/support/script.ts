import type { IncomingHttpHeaders } from 'node:http';
import type { Api, Conversation, Message } from '../../packages/instrumentation/src/testing/wire/types.ts';

export interface ModelRequest extends Conversation {
  api: Api;
  model: string;
  stream: boolean;
  /** False when the request offers no tools, or forbids calling them. */
  toolsAllowed: boolean;
  /** How often this prompt and turn have been asked for, from 1. */
  attempt: number;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
}

export interface ScriptedCall {
  /** Also matches an offered tool with an MCP prefix, such as `mcp__files__read`. */
  tool: string;
  /** A string is sent as it is, so it may be invalid JSON. */
  args?: unknown;
  /** Defaults to an id that is unique on this server, and the same on the next one. */
  id?: string;
}

export interface Reply {
  /** Defaults to an id that is unique on this server. */
  id?: string;
  text?: string;
  calls?: ScriptedCall[];
  /** Defaults to 100 input and 10 output tokens. */
  usage?: { input: number; output: number };
  finish?: Message['finish'];
  /** Makes the calls even when the request forbids tools. */
  defiant?: boolean;
  /** Answers with this HTTP error. */
  status?: number;
  /** `hang` never finishes and `drop` cuts the connection. A stream sends its first event before either. */
  fault?: 'hang' | 'drop';
}

export type Script = (request: ModelRequest) => Reply | Promise<Reply>;
