import { type Config, Judge, type Stall, type TurnEvidence } from '@loopledger/ledger';
import type { CallGroup } from '../assemble/group.ts';
import { getToolCalls } from '../assemble/tool-calls.ts';
import { type Cursor, readNextTurn, type Turn } from '../assemble/turns.ts';
import type { CallFact } from '../model/fact.ts';
import type { TurnRecord } from '../model/run-record.ts';
import { skipsTurns } from './missing-spans.ts';
import { UsageTotals } from './usage-totals.ts';

interface JudgedTurn {
  turn: Turn;
  calls: readonly CallFact[];
}

/** The same evidence that the instrumentation gives the judge inside the agent. */
function buildEvidence(
  { model, toolSpans }: Turn,
  calls: readonly CallFact[],
  previous: JudgedTurn | undefined,
): TurnEvidence {
  const blind = calls.length === 0 && (model?.toolCalls === undefined || model.ending !== undefined);
  // The same words after every tool call come from the framework, not from a person.
  const isRepeatedPrompt = previous?.calls.length !== 0 && previous?.turn.model?.prompt === model?.prompt;
  const start = (model ?? toolSpans[0])?.start;
  const startedAt = start === undefined ? undefined : Math.floor(start / 1000);
  return { calls, blind, afterPerson: model?.prompt !== undefined && !isRepeatedPrompt, startedAt, node: model?.node };
}

/** Whether spans that are still on their way could change what a turn shows. */
function isComplete(turn: Turn, calls: readonly CallFact[], hasLaterTool: boolean): boolean {
  const { model, modelCalls, next } = turn;
  if (!model) return hasLaterTool;
  if (!next)
    return (
      !model.ending && (model.toolCalls ? calls.every((call) => call.result) : modelCalls.at(-1)?.tools.length !== 0)
    );
  return !skipsTurns(turn);
}

/** The ledger of a run whose spans state no verdicts, judged a turn at a time as they arrive. */
export class DerivedLedger {
  readonly taskClass: string;
  readonly turns: TurnRecord[] = [];
  readonly usage = new UsageTotals();
  toolCallCount = 0;
  stalled = false;
  /** Call ids show that turns are missing between two that were judged. */
  hasSkippedTurns = false;
  /** The latest judged turn. */
  last: JudgedTurn | undefined;
  readonly #judge: Judge;
  #cursor: Cursor = { model: 0, tool: 0 };

  constructor(config: Config, taskClass: string) {
    this.taskClass = taskClass;
    this.#judge = new Judge(config, taskClass);
  }

  get firstStall(): Stall | undefined {
    return this.#judge.firstStall;
  }

  get judged(): boolean {
    return this.#judge.judged;
  }

  /** Counts the turn that has begun and is not complete too. */
  countStartedTurns(group: CallGroup): number {
    return this.turns.length + Number(this.#cursor.model < group.models.length);
  }

  /** Whether spans that start at these times fall within the turns that were judged already. */
  hasPassed(modelStart: number, toolStart: number, group: CallGroup): boolean {
    if (!this.last) return false;
    const { model, toolSpans } = this.last.turn;
    if (!model) return modelStart < Infinity || toolStart <= (toolSpans.at(-1)?.start ?? 0);
    return modelStart <= model.start || toolStart < (group.models.items[this.#cursor.model]?.fact.start ?? Infinity);
  }

  /** Judges the turns that have not been judged: all of them, or in an open run as far as they are complete. */
  advance(group: CallGroup, isOpen: boolean): void {
    for (;;) {
      const cursor = { ...this.#cursor };
      const turn = readNextTurn(group, cursor);
      if (!turn) return;
      const calls = getToolCalls(turn);
      if (isOpen && !isComplete(turn, calls, cursor.tool < group.tools.length)) return;
      this.#cursor = cursor;
      this.#observe(turn, calls, group.toolSpanCount > 0);
    }
  }

  #observe(turn: Turn, calls: readonly CallFact[], hasToolSpans: boolean): void {
    const verdict = this.#judge.observe(buildEvidence(turn, calls, this.last));
    const tokens = turn.model?.tokens ?? 0;
    this.last = { turn, calls };
    if (turn.model) this.usage.add(turn.model);
    if (turn.model && turn.model.tokens === undefined && !turn.model.ending) this.usage.addUnmeteredCall();
    // Where tools have spans, a call without one never ran if it is the last or met the cap.
    const mayNotHaveRun = hasToolSpans && (!turn.next || turn.next.wrapsUp === 'tool_calls');
    const unrecordedCount = turn.model?.toolCalls || hasToolSpans ? 0 : (turn.next?.toolResults?.length ?? 0);
    this.toolCallCount += mayNotHaveRun ? turn.toolSpans.length : calls.length || unrecordedCount;
    this.hasSkippedTurns ||= skipsTurns(turn);
    this.stalled = verdict.stall !== undefined;
    const isNotable = verdict.stall || verdict.deltaKind === 'no-progress' || verdict.deltaKind === 'retry';
    this.turns.push({
      iteration: verdict.iteration,
      delta_kind: verdict.deltaKind,
      allowed_next: verdict.allowedNext,
      repeats_iteration: verdict.repeatsIteration ?? null,
      explanation: (isNotable && verdict.explanation) || null,
      node: turn.model?.node ?? null,
      tokens,
      cost_usd: turn.model?.costUsd,
      calls: calls.map(({ tool, failed, result }) => ({ tool, failed, result_bytes: result?.bytes ?? null })),
    });
  }
}
