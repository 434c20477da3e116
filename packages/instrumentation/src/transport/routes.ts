import type { WireFormat } from '../formats/api.ts';
import { chatCompletions } from '../formats/chat-completions.ts';
import { converse } from '../formats/converse.ts';
import { gemini } from '../formats/gemini.ts';
import { messages } from '../formats/messages.ts';
import { responses } from '../formats/responses.ts';

/** What a URL says about a model request. */
export interface Route {
  format: WireFormat;
  /** The client library that the format belongs to. Peer spans are matched by it. */
  framework: string;
  /** A value of `gen_ai.provider.name`. */
  provider: string;
  model: string | undefined;
}

/** A pattern's first group is the model. */
const PATHS: readonly (readonly [path: RegExp, format: WireFormat, framework: string, provider: string])[] = [
  [/(?:\/deployments\/([^/]+))?\/chat\/completions\/?$/, chatCompletions, 'openai', 'openai'],
  [/\/responses\/?$/, responses, 'openai', 'openai'],
  [/\/messages\/?$/, messages, 'anthropic', 'anthropic'],
  [/\/anthropic\/models\/([^/]+):(?:r|streamR)awPredict$/, messages, 'anthropic', 'gcp.vertex_ai'],
  [/\/model\/([^/]*anthropic[^/]*)\/invoke(?:-with-response-stream)?$/, messages, 'anthropic', 'aws.bedrock'],
  [/\/([^/]+):(?:g|streamG)enerateContent$/, gemini, 'gemini', 'gcp.gemini'],
  [/\/model\/([^/]+)\/converse(?:-stream)?$/, converse, 'bedrock', 'aws.bedrock'],
];

/** Providers that serve another provider's format. */
const HOSTS: readonly (readonly [host: RegExp, provider: string])[] = [
  [/\.azure\.(com|us|cn)$/, 'azure.ai.openai'],
  [/aiplatform\.(\w+\.rep\.)?googleapis\.com$/, 'gcp.vertex_ai'],
  [/^generativelanguage\.googleapis\.com$/, 'gcp.gemini'],
  [/^bedrock.*\.(amazonaws\.com|api\.aws)$/, 'aws.bedrock'],
  [/^api\.anthropic\.com$/, 'anthropic'],
  [/\.cohere\.(ai|com)$/, 'cohere'],
  [/\.deepseek\.com$/, 'deepseek'],
  [/\.groq\.com$/, 'groq'],
  [/\.mistral\.ai$/, 'mistral_ai'],
  [/\.perplexity\.ai$/, 'perplexity'],
  [/\.x\.ai$/, 'x_ai'],
];

/** Successive requests mostly have the same URL. */
let latest: { url: string; route: Route | undefined } = { url: '', route: undefined };

/** Undefined unless a POST to `url` may be a model request. */
export function findRoute(url: string): Route | undefined {
  if (url !== latest.url) latest = { url, route: parseRoute(url) };
  return latest.route;
}

function parseRoute(url: string): Route | undefined {
  const [target = ''] = url.split(/[?#]/, 1);
  for (const [path, format, framework, defaultProvider] of PATHS) {
    const match = path.exec(target);
    if (!match) continue;
    const host = /\/\/([^/:]+)/.exec(target)?.[1] ?? '';
    const provider = HOSTS.find(([pattern]) => pattern.test(host))?.[1] ?? defaultProvider;
    return { format, framework, provider, model: match[1] && decodeURIComponent(match[1]) };
  }
  return undefined;
}

/** AWS Signature Version 4 covers the body, so a request with such an `authorization` header cannot be modified. */
export const isSignedAuthorization = (authorization: unknown): boolean => String(authorization).startsWith('AWS4-');
