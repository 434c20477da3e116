import { setImmediate } from 'node:timers/promises';
import type { Tool } from '../types.ts';

/** In every prompt, argument, result, error and answer, and so never in a span. */
export const CANARY = 'canary-7f3a';

const parameters = {
  type: 'object',
  properties: { path: { type: 'string' } },
  required: ['path'],
  additionalProperties: false,
};

interface ToolDependencies {
  executed: string[];
  abort(): void;
  delegate(): Promise<string>;
}

/** A result that logs each read to `executed`, so that a read by the instrumentation is a difference. */
function createSensitiveResult(executed: string[]): object {
  const createGetter = (name: string) => ({ enumerable: true, get: () => `${name} ${executed.push(`get ${name}`)}` });
  // Inherited, since `ai` 4 to 6 pass a result to `structuredClone`, which rejects a function.
  const nested = Object.create({ toJSON: () => `serialised ${executed.push('toJSON')}` });
  const getters = Object.fromEntries(['text', 'error', 'value', 'content'].map((name) => [name, createGetter(name)]));
  const rejection = { get: () => Promise.reject(new Error('Nothing handles this rejection.')) };
  return Object.defineProperties({ nested }, { ...getters, rejection });
}

export function createTools({ executed, abort, delegate }: ToolDependencies): Tool[] {
  const implementations: Record<string, (path: string) => unknown> = {
    read_file: (path) => `The file ${path} holds ${CANARY}.`,
    save_report: (path) => `Saved ${path}.`,
    delete_file: (path) => `Deleted ${path}.`,
    final_answer: (path) => `The answer is in ${path}.`,
    broken: (path) => Promise.reject(new Error(`Cannot parse ${path}.`)),
    search: () => 'No matches.',
    flaky: () => Promise.reject(new Error('503 Service Unavailable')),
    dump: () => 'x'.repeat(5000),
    inspect: () => createSensitiveResult(executed),
    hang: () => new Promise(() => {}),
    async interrupt() {
      // A real abort comes from an event. Within one task, the result depends on the order of microtasks.
      await setImmediate();
      abort();
      return 'Interrupted.';
    },
    delegate,
  };
  return Object.entries(implementations).map(([name, implementation]) => ({
    name,
    description: `The ${name} tool.`,
    parameters,
    async execute({ path }) {
      executed.push(`${name} ${path}`);
      return implementation(path) as string;
    },
  }));
}
