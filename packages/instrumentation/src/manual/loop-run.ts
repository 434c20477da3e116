import { type BudgetStop, type Config, getToolConfig, type LedgerEntry } from '@loopledger/ledger';
import type { StoppedReason } from '@loopledger/ledger/budget';
import { raceWithSignal } from '../common/abort.ts';
import { createStopError, RunStoppedError } from '../core/attach.ts';
import type { ProgressReport } from '../core/control.ts';
import type { MaybePromise, ModelRequest, ModelResponse, Run, ToolCall } from '../core/run.ts';

export interface CallOptions {
  /** Aborts at an enforced deadline. */
  signal: AbortSignal | undefined;
}

export interface TurnOptions extends CallOptions {
  /** Text to add to this one request. Set only when enforcing. */
  instructions: string | undefined;
  /** True on the wrap-up turn: do not let the model call tools. */
  withoutTools: boolean;
}

/** What a hand-written loop makes its calls through. */
export interface LoopRun {
  readonly id: string;
  /** The latest judged iterations. An iteration is judged when the next one begins. */
  readonly ledger: readonly Readonly<LedgerEntry>[];
  /** Begins an iteration and makes its model call. Once the run is stopped it throws, which ends the loop. */
  model<Reply extends ModelResponse>(
    request: ModelRequest,
    call: (turn: TurnOptions) => MaybePromise<Reply>,
  ): Promise<Reply>;
  /** Makes a tool call. Gives its result or, only when enforcing, a text for the model that stands in for it. */
  tool<Result>(call: ToolCall, execute: (options: CallOptions) => MaybePromise<Result>): Promise<Result | string>;
  /** Says what the current iteration achieved. */
  report(report: ProgressReport): void;
  /** Ends the run without an answer, for a reason of the loop's own. */
  stop(reason: StoppedReason | 'cancelled', budget?: BudgetStop): never;
}

export function createLoopRun(run: Run, config: Config, onReply: (reply: ModelResponse | undefined) => void): LoopRun {
  return {
    id: run.id,

    get ledger() {
      return run.ledger;
    },

    async model(request, call) {
      // The run may have been ended at its deadline while the loop was busy with something else.
      run.signal?.throwIfAborted();
      const decision = await run.onModelCallStart(request);
      if (decision.kind === 'stop') throw createStopError(decision.outcome);
      const turn = {
        instructions: decision.instructions,
        withoutTools: decision.withoutTools === true,
        signal: run.signal,
      };
      try {
        const reply = await run.callWithRetries('the model', () => run.withinModelCall(() => call(turn)));
        run.onModelCallEnd(reply);
        onReply(reply);
        return reply;
      } catch (error) {
        // Retries are over by now, so another call is another turn and counts against the budget.
        run.onModelCallError(error, { final: true });
        throw error;
      }
    },

    async tool(call, execute) {
      run.signal?.throwIfAborted();
      const decision = await run.onToolCallStart(call);
      if (decision.kind === 'answer')
        return run.onToolCallEnd(call, { value: decision.value, failed: false }).value as string;
      const attempt = () => run.withinToolCall(call, () => execute({ signal: run.signal }));
      // A write that timed out may still have happened, so only the model may try it again.
      const repeatable = getToolConfig(config, call.tool)?.idempotent;
      try {
        const value = await (repeatable
          ? run.callWithRetries(call.tool, attempt)
          : raceWithSignal(attempt(), run.signal));
        return run.onToolCallEnd(call, { value, failed: false }).value as typeof value | string;
      } catch (error) {
        const { value } = run.onToolCallEnd(call, { value: error, failed: true });
        throw value === error ? error : new Error(value as string, { cause: error });
      }
    },

    report: (report) => run.report(report),

    stop(reason, budget) {
      run.end({ reason, budget });
      onReply(undefined);
      throw new RunStoppedError(`The loop stopped its run as ${reason}.`);
    },
  };
}
