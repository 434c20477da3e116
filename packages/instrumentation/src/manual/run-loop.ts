import { type ConfigInput, getTermination, parseFinishReason, validateConfig } from '@loopledger/ledger';
import { resolveBudget } from '@loopledger/ledger/budget';
import { raceWithSignal } from '../common/abort.ts';
import { loadSettings } from '../common/settings.ts';
import type { Outcome, ProgressReport, RunOptions } from '../core/control.ts';
import type { ModelResponse, Run, RunEnd } from '../core/run.ts';
import { getRecorder } from '../recorder/global.ts';
import { LoopRecorder } from '../recorder/recorder.ts';
import { runContextStorage } from '../recorder/scope.ts';
import { createLoopRun, type LoopRun } from './loop-run.ts';

export interface LoopOptions extends RunOptions {
  /** The agent's name, which is also the default task class. */
  name?: string;
  /** Takes the place of the config file, for this run and the loops started inside it. */
  config?: ConfigInput;
}

const recordersByConfig = new WeakMap<ConfigInput, LoopRecorder>();
const recordersByRun = new WeakMap<object, LoopRecorder>();

function resolveRecorder(config: ConfigInput | undefined): LoopRecorder {
  const shared = getRecorder();
  if (!config) return recordersByRun.get(shared.getScope()?.run ?? shared) ?? shared;
  const recorder =
    recordersByConfig.get(config) ??
    new LoopRecorder({ ...loadSettings(validateConfig(config, 'config')), firstRunId: undefined });
  recorder.provider = shared.provider;
  recordersByConfig.set(config, recorder);
  return recorder;
}

/** If the last reply was cut off or refused, the spans say so, and the caller still gets what its loop returned. */
function endRun(run: Run, end: RunEnd, lastReply: ModelResponse | undefined): Outcome {
  const finishReason = lastReply?.calls?.length ? undefined : lastReply?.finishReason;
  if (end.reason !== 'success' || !finishReason || run.stopped) return run.end(end);
  const termination = getTermination(parseFinishReason(finishReason));
  const outcome = run.end({ ...end, ...termination });
  if (outcome.stopReason !== termination.reason) return outcome;
  const { runId, attempt, spent, ledger, stalls } = outcome;
  return { status: 'completed', stopReason: 'success', answer: end.answer, runId, attempt, spent, ledger, stalls };
}

/**
 * Records a hand-written loop as one run. What `loop` returns is the answer, unless the run was stopped first;
 * what it throws is the error of a failed outcome. Rejects only for a bad config.
 */
export async function runLoop<Answer>(
  { name, config, ...options }: LoopOptions,
  loop: (run: LoopRun) => Answer | PromiseLike<Answer>,
): Promise<Outcome<Answer>> {
  const recorder = resolveRecorder(config);
  // A run reports a bad budget as its outcome, which a caller may not read.
  if (options.budget) resolveBudget(recorder.config, undefined, options.budget);
  const run = recorder.startRun({ framework: 'a hand-written loop', name, options });
  recordersByRun.set(run, recorder);
  let end: RunEnd;
  let lastReply: ModelResponse | undefined;
  const loopRun = createLoopRun(run, recorder.config, (reply) => {
    lastReply = reply;
  });
  try {
    const answer = await raceWithSignal(
      run.within(() => loop(loopRun)),
      run.signal,
    );
    end = { reason: 'success', answer };
  } catch (error) {
    end = { reason: error instanceof Error && error.name === 'AbortError' ? 'cancelled' : 'error', error };
  }
  const outcome = endRun(run, end, lastReply) as Outcome<Answer>;
  if (run.enforced) await recorder.control.flush();
  return outcome;
}

/** `run.report` for code that has no `run` at hand, such as a framework's tool. Outside a run it does nothing. */
export function reportProgress(report: ProgressReport): void {
  runContextStorage.getStore()?.scope?.run.report(report);
}
