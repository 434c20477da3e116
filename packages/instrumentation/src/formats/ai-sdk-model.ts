import { combineSignals } from '../common/abort.ts';
import type { ModelDecision } from '../core/control.ts';
import type { Generation, Part } from './ai-sdk-responses.ts';

export interface Message {
  role: string;
  content: string | readonly (Part & { approvalId?: string; isError?: boolean })[];
}

export interface Request {
  prompt: readonly Message[];
  toolChoice?: { type: string };
  /** Holds `toolChoice` in `v1`. */
  mode?: { toolChoice?: { type: string } };
  abortSignal?: AbortSignal;
}

export interface Model {
  specificationVersion: string;
  provider: string;
  modelId: string;
  readonly supportedUrls?: unknown;
  doGenerate(request: Request): PromiseLike<Generation>;
  doStream(request: Request): PromiseLike<{ stream: ReadableStream<Part> }>;
}

type Proceed = Extract<ModelDecision, { kind: 'proceed' }>;

export function applyModelDecision(
  request: Request,
  { instructions, withoutTools }: Proceed,
  deadline: AbortSignal | undefined,
): Request {
  const note: Message[] = instructions ? [{ role: 'user', content: [{ type: 'text', text: instructions }] }] : [];
  const toolChoice = { type: 'none' };
  return {
    ...request,
    ...(withoutTools && (request.mode ? { mode: { ...request.mode, toolChoice } } : { toolChoice })),
    prompt: [...request.prompt, ...note],
    abortSignal: combineSignals(request.abortSignal, deadline),
  };
}
