import { createScript, type Script } from '../../../../examples/support/model-server.ts';
import { ANSWER, buildCallReply, buildReadReply, expectSuccess, withDelegation } from '../../scenarios.ts';
import type { ExpectedRun, Scenario } from '../../types.ts';

/** A scenario named after the driver's set-up that it needs. */
export function createVariant(name: string, script: Script, ...runs: ExpectedRun[]): Scenario {
  return { name, settings: { variant: name }, script, runs };
}

/** Like `withDelegation`, through the tool that a framework makes of an agent. */
export function withToolCall(tool: string, argument: string): (script: Script) => Script {
  return (script) => (request) =>
    withDelegation(script, { calls: [{ tool, args: { [argument]: `${request.prompt} (delegated)` } }] })(request);
}

/** Scenarios for frameworks that run the loop themselves. A driver that takes one knows its `variant`. */
export const REAL_USE = {
  invalidArguments: {
    name: 'invalid arguments',
    script: createScript({ calls: [{ tool: 'read_file', args: { path: 7 } }] }, buildReadReply('alder'), ANSWER),
    settings: { variant: 'zod tools' },
    runs: [{ ...expectSuccess(3, 2), failedToolCalls: 1 }],
  },
  unknownTool: {
    name: 'unknown tool',
    script: createScript(buildCallReply('read_mind', 'alder'), buildReadReply('alder'), ANSWER),
    runs: [{ ...expectSuccess(3, 2), failedToolCalls: 1 }],
  },
  structuredOutput: {
    name: 'structured output',
    script: createScript(buildReadReply('alder'), { text: '{"verdict":"paid"}' }),
    settings: { variant: 'structured output' },
    runs: [expectSuccess(2, 1)],
  },
  frameworkRetry: {
    name: "the framework's own retry",
    script: ({ turn, attempt }) => (turn === 1 ? buildReadReply('alder') : attempt === 1 ? { status: 500 } : ANSWER),
    settings: { variant: 'retry' },
    runs: [expectSuccess(2, 1)],
  },
  resultWithGetters: {
    name: 'result with getters and toJSON',
    script: createScript(buildCallReply('inspect', 'alder'), ANSWER),
    runs: [expectSuccess(2, 1)],
  },
  abandonedStream: {
    name: 'stream abandoned halfway',
    only: 'streaming',
    script: createScript(buildReadReply('alder'), { fault: 'hang' }),
    settings: { variant: 'leave early' },
    runs: [{ stopReason: 'cancelled' }],
  },
} satisfies Record<string, Scenario>;
