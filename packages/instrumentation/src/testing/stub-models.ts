import { type StubModel, startStubServer } from './stub-server.ts';

export type { StubModel };

const PROGRESS_CLAIMS = [
  'I am close. Let me try that another way.',
  'That narrows it down. One more attempt should do it.',
  'Good progress so far. I will adjust and go on.',
];

/** A model that calls the same tool with the same arguments for ever. */
export function startRepeatingModel(call: { tool: string; arguments?: unknown }): Promise<StubModel> {
  return startStubServer(() => ({ tool: call.tool, arguments: call.arguments ?? {} }));
}

/**
 * A model that looks busy and gets nowhere: it reports progress and never makes the same call twice.
 * Give it a tool, and arguments for its nth call, that lead to nothing new, such as searches without a hit.
 */
export function startNoProgressModel(call: { tool: string; arguments: (n: number) => unknown }): Promise<StubModel> {
  return startStubServer((n) => ({
    tool: call.tool,
    arguments: call.arguments(n),
    text: PROGRESS_CLAIMS[n % PROGRESS_CLAIMS.length],
  }));
}
