import { buildExplanation } from '../report/explain.ts';
import type { SourceOptions } from './options.ts';
import { printResult } from './output.ts';
import { openSource } from './source.ts';
import { renderExplanation } from './terminal/explanation.ts';

const MAX_SUGGESTIONS = 5;

export async function explainRun(
  id: string,
  paths: string[],
  options: SourceOptions & { trace?: string; attempt?: number },
): Promise<void> {
  const result = buildExplanation(await openSource(paths, options), {
    id,
    traceId: options.trace,
    attempt: options.attempt,
  });
  if (!('matches' in result)) return printResult(options.format, result, renderExplanation);
  if (result.matches.length === 0) throw new Error(`no run or trace has the id ${id}; analyze lists the runs`);
  if (options.attempt !== undefined && result.matches.every((run) => run.attempt !== options.attempt)) {
    const attempts = new Set(result.matches.map((run) => run.attempt));
    throw new Error(`${id} has no attempt ${options.attempt}: --attempt must be one of ${[...attempts].join(', ')}`);
  }
  const suggestions = result.matches.slice(0, MAX_SUGGESTIONS).map((run) => `${run.run_id} --trace ${run.trace_id}`);
  throw new Error(`${id} matches several runs; choose one, such as: ${suggestions.join(', ')}`);
}
