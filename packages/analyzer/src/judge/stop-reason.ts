import { type Config, endsRun, type FinishKind, getTermination, type Termination } from '@loopledger/ledger';
import { type CallGroup, isAgent, listToolSpans } from '../assemble/group.ts';
import { isAgentHandoff, isHumanHandoff } from '../assemble/handoffs.ts';
import type { Framework } from '../dialects/frameworks.ts';
import type { CallFact, SpanFact } from '../model/fact.ts';
import type { DerivedLedger } from './derived-ledger.ts';
import { hasLeadingTurnGap, isContinuation, lacksBeginning } from './fragments.ts';
import type { CapFinding } from './observed-caps.ts';
import { findRunFramework, findStatedCap, hasFatalModelError } from './run-framework.ts';

/** A forced answer needs this many turns before it: with fewer, it is the usual call-then-summarise pattern. */
const MIN_TURNS_BEFORE_FORCED_ANSWER = 3;

/** What to ask the caps that other runs show, where nothing in the run itself decides its stop reason. */
export interface CapQuestion {
  endsOn: 'tools' | 'answer';
  toolTurnCount: number;
}

export interface Stop extends Termination {
  /** Deduced from the shape of the spans, none of which states it. */
  inferred: boolean;
  capQuestion?: CapQuestion;
}

export const UNKNOWN: Stop = { reason: 'unknown', inferred: false };
const ANSWERED: Stop = { reason: 'success', inferred: false };

const inferStop = (reason: Termination['reason']): Stop => ({ reason, inferred: true });

const inferTurnsExhausted = (spent: number, limit?: number): Stop => ({
  reason: 'budget-exhausted',
  budget: { resource: 'turns', limit, spent },
  inferred: true,
});

/** A run that ended on a tool call below its cap met a stop condition of the application's. A stalled one may have given up. */
const inferUncappedStop = (isStalled: boolean): Stop => (isStalled ? UNKNOWN : inferStop('success'));

/** The stop reason that `finding` gives a run, or undefined if it changes nothing. */
export function resolveCapQuestion(question: CapQuestion, finding: CapFinding, isStalled: boolean): Stop | undefined {
  if (finding?.reached) return inferTurnsExhausted(question.toolTurnCount, finding.limit);
  if (!finding) return undefined;
  return question.endsOn === 'tools' ? inferUncappedStop(isStalled) : ANSWERED;
}

/** What the spans around the run's last turn say. A named cause, such as a cap, goes before a bare error. */
export function findStatedStop(group: CallGroup): Stop | undefined {
  const { span } = group;
  const lastCall = group.models.items.at(-1)?.fact;
  const around = group.endings.filter(
    // Closing a stream early cancels the work behind it, in a run that may well have finished.
    ({ end, ending }) => end >= (lastCall?.start ?? 0) && !(ending?.reason === 'cancelled' && isAgent(span)),
  );
  const named = [span, ...around].find((fact) => fact?.ending && fact.ending.reason !== 'error')?.ending;
  // An agent whose own span is clean has survived the errors inside it. A fragment may yet have done so.
  const inside = span && !isAgent(span) ? around.at(-1) : undefined;
  const isLastCallFinal = span !== undefined || group.isRootless || hasFatalModelError(group);
  const ending = named ?? span?.ending ?? inside?.ending ?? (isLastCallFinal ? lastCall?.ending : undefined);
  if (!ending && span?.hasFailedCall && lastCall?.finish !== 'answer') return inferStop('error');
  return ending && { ...ending, inferred: false };
}

/** An agent that ran one turn's tools without a failure, with no time before that turn for an earlier one. */
function isOneStepAgent({ span, models }: CallGroup, toolSpans: readonly SpanFact[]): boolean {
  const start = models.items[0]?.fact.start;
  const end = toolSpans.at(-1)?.end;
  if (!span || !isAgent(span) || start === undefined || end === undefined) return false;
  return start - span.start <= end - start && !toolSpans.some(({ call }) => call?.failed);
}

/** A framework that runs other tools has left these to an approval or the client. One that ran them before is at its cap. */
function awaitsExternalResult(group: CallGroup, calls: readonly CallFact[]): boolean {
  if (group.toolSpanCount === 0 || !(isAgent(group.span) || group.isLoop)) return false;
  const earlierTools = new Set(listToolSpans(group).map(({ call }) => call?.tool));
  return calls.length === 0 || calls.some(({ tool }) => !earlierTools.has(tool));
}

function classifyFinish(finish: FinishKind | undefined): Stop {
  if (!finish) return UNKNOWN;
  const termination = getTermination(finish);
  return { ...termination, inferred: termination.reason !== 'success' && termination.reason !== 'unknown' };
}

export const isFinalCall = (config: Config, call: CallFact): boolean =>
  !call.failed && (endsRun(config, call.tool) || call.submits === true);

/** Applies the evidence for and against a budget stop, in order of strength, to one run of another instrumentation. */
class StopInference {
  readonly #config: Config;
  readonly #group: CallGroup;
  readonly #ledger: DerivedLedger;
  readonly #turnCount: number;
  readonly #framework: Framework | undefined;
  readonly #cap: number | undefined;

  constructor(config: Config, group: CallGroup, ledger: DerivedLedger) {
    this.#config = config;
    this.#group = group;
    this.#ledger = ledger;
    this.#turnCount = ledger.turns.length;
    this.#framework = findRunFramework(group);
    this.#cap = findStatedCap(config, group, ledger.taskClass);
  }

  infer(): Stop {
    const group = this.#group;
    const { turn, calls = [] } = this.#ledger.last ?? {};
    const model = turn?.model;
    if (!model) return this.#inferWithoutModelSpans();
    if (lacksBeginning(group)) return UNKNOWN;
    if (model.wrapsUp === 'tool_calls') {
      const spent = group.toolSpanCount;
      return { ...inferStop('budget-exhausted'), budget: { resource: 'tool_calls', limit: spent || undefined, spent } };
    }
    if (model.wrapsUp) return inferTurnsExhausted(this.#turnCount - 1, this.#turnCount - 1);

    const finish = model.finish ?? group.span?.finish;
    if (calls.length > 0 || finish === 'tools') return this.#classifyLastCalls() ?? this.#inferAfterTools();
    if (finish === 'answer') return this.#inferAfterAnswer(ANSWERED);
    if (finish) return classifyFinish(finish);
    // With no finish reason, a call that no tool span follows is an answer, provided that tools have spans at all.
    return group.toolSpanCount > 0 ? this.#inferAfterAnswer(inferStop('success')) : UNKNOWN;
  }

  /** What the last turn's tools say by themselves. */
  #classifyLastCalls(): Stop | undefined {
    const { turn, calls = [] } = this.#ledger.last ?? {};
    if (calls.some((call) => isFinalCall(this.#config, call))) return inferStop('success');
    const isPaused = turn?.toolSpans.some(({ ending }) => ending?.reason === 'needs-human');
    if (isPaused || calls.some(({ tool }) => isHumanHandoff(tool))) return inferStop('needs-human');
    // The agent that took over is missing.
    return turn?.model && calls.some(({ tool }) => isAgentHandoff(tool)) ? UNKNOWN : undefined;
  }

  #inferAfterTools(): Stop {
    const [group, turnCount, cap] = [this.#group, this.#turnCount, this.#cap];
    const { turn, calls = [] } = this.#ledger.last ?? {};
    const toolSpans = turn?.toolSpans ?? [];
    // The turn that gave the answer is missing. A model span around a loop holds only one call's finish reason.
    if (group.span?.finish === 'answer' && group.span.kind !== 'model') return UNKNOWN;
    // An application that calls its agent once for each turn has not finished when that turn's tools have run.
    if (turnCount === 1)
      return isOneStepAgent(group, toolSpans) && !isContinuation(group) ? inferStop('success') : UNKNOWN;
    if (toolSpans.length === 0 && awaitsExternalResult(group, calls)) return inferStop('needs-human');
    // With turns missing, a run is shorter than its cap whether or not it reached it.
    const mayLackTurns = this.#ledger.hasSkippedTurns || hasLeadingTurnGap(group);
    if (cap !== undefined && turnCount >= cap) return inferTurnsExhausted(turnCount, cap);
    if (cap !== undefined && !mayLackTurns) return inferUncappedStop(this.#ledger.stalled);
    // Some LangGraph agents drop the last reply's calls at their cap, so only calls that ran show a clean end.
    const atCap = this.#framework?.atCap;
    if (atCap && atCap !== 'returns' && toolSpans.length > 0) return inferUncappedStop(this.#ledger.stalled);
    if (mayLackTurns) return cap === undefined ? inferTurnsExhausted(turnCount) : UNKNOWN;
    return { ...inferTurnsExhausted(turnCount), capQuestion: { endsOn: 'tools', toolTurnCount: turnCount } };
  }

  #inferAfterAnswer(answered: Stop): Stop {
    const { span, models } = this.#group;
    const toolTurnCount = this.#turnCount - 1;
    const previous = models.items.at(-2)?.fact;
    const previousCalls = this.#ledger.turns.at(-2)?.calls ?? [];
    const followsTools = previousCalls.length > 0 || previous?.finish === 'tools';
    const atCap = this.#framework?.atCap;
    if (!followsTools || previousCalls.some(({ tool }) => endsRun(this.#config, tool))) return answered;
    if (atCap === 'signals' && span?.maxTurns === undefined) return answered;
    if (this.#cap !== undefined) {
      return toolTurnCount === this.#cap ? inferTurnsExhausted(toolTurnCount, this.#cap) : answered;
    }
    const isHandWritten = !atCap && !isAgent(span) && !this.#group.isLoop;
    if (!isHandWritten && atCap !== 'forces-answer') return answered;
    const losesTools = models.items.at(-1)?.fact.withoutTools && !previous?.withoutTools;
    if (losesTools && toolTurnCount >= MIN_TURNS_BEFORE_FORCED_ANSWER) return inferTurnsExhausted(toolTurnCount);
    const isAtDefault = toolTurnCount === this.#framework?.defaultMaxTurns;
    const stop = isAtDefault ? inferTurnsExhausted(toolTurnCount) : answered;
    return { ...stop, capQuestion: { endsOn: 'answer', toolTurnCount } };
  }

  /** The turns are batches of tool spans here, so their count is an estimate. */
  #inferWithoutModelSpans(): Stop {
    const { span } = this.#group;
    const { atCap, defaultMaxTurns, lacksModelSpans } = this.#framework ?? {};
    const exhausted = inferStop('budget-exhausted');
    if (span?.finish === 'tools') {
      const isLoop = this.#turnCount > 1 || atCap === 'returns';
      return isLoop ? (this.#classifyLastCalls() ?? exhausted) : UNKNOWN;
    }
    // Gemini's finish reason is `stop` for a reply with tool calls too.
    if (atCap === 'returns' && span?.finish === 'answer' && !span.toolCalls) {
      return this.#turnCount + 1 === (this.#cap ?? defaultMaxTurns) ? exhausted : inferStop('success');
    }
    if (span?.finish || !lacksModelSpans) return classifyFinish(span?.finish);
    return this.#classifyLastCalls() ?? this.#inferFromToolBatches();
  }

  /** For an agent that ended cleanly. Parallel calls that run in sequence raise the count, and skipped repeats lower it. */
  #inferFromToolBatches(): Stop {
    const cap = this.#framework?.atCap === 'signals' ? this.#group.span?.maxTurns : this.#cap;
    const { stalled } = this.#ledger;
    if (cap === undefined) return inferStop('success');
    if (this.#turnCount === cap || (stalled && this.#turnCount > cap / 2)) return inferStop('budget-exhausted');
    return this.#turnCount > cap ? UNKNOWN : inferStop('success');
  }
}

/** Why a run of another instrumentation ended. Missing evidence gives `unknown`, never `success`. */
export function deriveStop(config: Config, group: CallGroup, ledger: DerivedLedger): Stop {
  const stated = findStatedStop(group);
  if (stated || !(group.span || group.isRootless)) return stated ?? UNKNOWN;
  return new StopInference(config, group, ledger).infer();
}
