import { type Config, DEFAULT_TASK_CLASS } from '@loopledger/ledger';
import type { CallGroup } from '../assemble/group.ts';
import { hasFinalHandoff } from '../assemble/handoffs.ts';
import type { SpanFact } from '../model/fact.ts';
import type { RunRecord } from '../model/run-record.ts';
import { applyObservedCaps } from './apply-caps.ts';
import { addCalls, createRecord, toBudgetRecord, withoutVerdicts } from './create-record.ts';
import { DerivedLedger } from './derived-ledger.ts';
import { hasLeadingGap, isContinuation, isNumberedFragment } from './fragments.ts';
import { lacksCallSpans, lacksIterationSpans } from './missing-spans.ts';
import type { ObservedCaps } from './observed-caps.ts';
import { getRootlessIdleTimeoutMs, hasRootlessRunEnded } from './rootless-end.ts';
import { findContentHint, findStatedCap, hasFatalModelError } from './run-framework.ts';
import { StatedLedger } from './stated-ledger.ts';
import { type CapQuestion, deriveStop, findStatedStop, type Stop, UNKNOWN } from './stop-reason.ts';

/** What a run needs of the trace that it is part of. */
export interface RunContext {
  readonly traceId: string;
  readonly config: Config;
  readonly caps: ObservedCaps | undefined;
  listSpansWithin(start: number, end: number): Iterable<SpanFact>;
  findSpan(id: string): SpanFact | undefined;
  findParentRun(group: CallGroup): Run | undefined;
}

/** Up to this many spans, an open run is judged anew whenever a span arrives out of order. */
const MAX_SMALL_RUN_SPAN_COUNT = 512;
const MAX_SHORT_CHAIN_SPAN_COUNT = 32;
const GROWTH_FACTOR = 1.125;

/** Beyond it, only after growth by a share, which keeps the total time linear. */
const isRejudgingDue = (size: number, sizeWhenLastDone: number): boolean =>
  size <= MAX_SMALL_RUN_SPAN_COUNT || size >= sizeWhenLastDone * GROWTH_FACTOR;

/** So many tool spans with no model span are no longer one turn's batch. */
const MIN_MULTI_TURN_TOOL_COUNT = 4;

const LONE_CALL_HINT =
  'This call is a trace of its own, and no call id or gen_ai.conversation.id links it to another: start one span around the whole loop.';
const MIXED_LOOPS_HINT =
  'Several loops ran at the same time under one span, with no unique call ids: start one span around each loop.';
const GAP_HINT = 'Its first turns seem to be missing. If the agent does other work first, give that work a span.';

/** One attempt of a run, as far as its spans have arrived. */
export class Run {
  /** Set by the trace. It stays the same from the run's second turn on. */
  id = '';
  /** Set by `close`, where only the caps that other runs show can decide the stop reason. */
  capQuestion: CapQuestion | undefined;
  readonly #context: RunContext;
  readonly #group: CallGroup;
  #stated: StatedLedger | undefined;
  #live: DerivedLedger | undefined;
  #liveIsStale = false;
  #spansWhenJudgedAnew = 0;
  #spansWhenWhole = 0;

  constructor(context: RunContext, group: CallGroup) {
    this.#context = context;
    this.#group = group;
  }

  get attempt(): number {
    return this.#group.attempt;
  }

  /** Ids, numbers or times show that spans of the run have not arrived. They may never do so. */
  get hasMissingSpans(): boolean {
    const group = this.#group;
    if (group.span?.loop?.totals?.judged !== undefined || this.#getStatedLedger()) return lacksIterationSpans(group);
    if (group.span?.loop?.totals || group.hasMixedLoops) return false;
    // A gap would have ended the chain of a rootless run, so a long one that was whole is checked only as it grows.
    const isLongChain = group.isRootless && group.spanCount > MAX_SHORT_CHAIN_SPAN_COUNT;
    if (isLongChain && group.spanCount < this.#spansWhenWhole * GROWTH_FACTOR && !this.ended) return false;
    const hasMissingSpans =
      lacksCallSpans(group, this.#context.listSpansWithin.bind(this.#context)) || this.#hasLeadingGap();
    this.#spansWhenWhole = hasMissingSpans ? 0 : group.spanCount;
    return hasMissingSpans;
  }

  /** For a run with no span around it: after this much silence it is over, though its last call asks for tools. */
  get idleTimeoutMs(): number | undefined {
    return this.#group.isRootless ? getRootlessIdleTimeoutMs(this.#group) : undefined;
  }

  /** The run's own span has arrived. A run that has none has answered, reached its cap or failed for good. */
  get ended(): boolean {
    const { span, iterationSpans } = this.#group;
    if (span?.loop?.totals) return true;
    if (this.#group.isRootless) {
      const { config } = this.#context;
      return hasRootlessRunEnded(config, this.#group, findStatedCap(config, this.#group, this.#getTaskClass()));
    }
    if (!span) return hasFatalModelError(this.#group);
    if (hasFinalHandoff(this.#group)) return false;
    if (!span.loop?.run || iterationSpans.length === 0 || !span.parent || this.#getStatedLedger()?.latest?.stopReason)
      return true;
    // The instrumentation marks a framework's agent spans too, and the first of them may end long before the run.
    const parent = this.#context.findSpan(span.parent);
    return parent !== undefined && parent.loop?.run !== span.loop.run;
  }

  /** A lone turn whose parent has not arrived. It is most likely about to join a run, and not worth showing yet. */
  get tentative(): boolean {
    const { span, id, models, tools } = this.#group;
    if (span || id || hasFatalModelError(this.#group)) return false;
    return models.length === 1 || (models.length === 0 && tools.length < MIN_MULTI_TURN_TOOL_COUNT);
  }

  /** Grows whenever the run gets another span. */
  get spans(): number {
    return this.#group.spanCount;
  }

  /** Whether the run had lost its own span to a model error by `time`, in microseconds since the epoch. */
  hasFailedBefore(time: number): boolean {
    return this.#group.end <= time && hasFatalModelError(this.#group);
  }

  /** The run while it goes on. Only complete turns are judged. `turns` is shared with later records. */
  open(): RunRecord {
    return this.#createRecord(this.#getStatedLedger() ?? this.#getLiveLedger());
  }

  /** The run as if no more of its spans will come. */
  close(): RunRecord {
    const record = this.closeWithoutCaps();
    const { caps } = this.#context;
    return caps && this.capQuestion ? applyObservedCaps(record, this.capQuestion, caps) : record;
  }

  /** As `close`, but leaves `capQuestion` to the caller. */
  closeWithoutCaps(): RunRecord {
    const group = this.#group;
    const totals = group.span?.loop?.totals;
    const stated = this.#getStatedLedger();
    const ledger = stated ?? this.#deriveLedger();
    const isInstrumented = totals?.judged !== undefined;
    const derived = ledger instanceof DerivedLedger ? ledger : isInstrumented ? undefined : this.#deriveLedger();
    const stop = this.#findStop(stated, derived);
    const record = this.#createRecord(ledger);
    if (stated) record.turns = stated.allTurns;
    if (stated && derived && group.models.length > 0) addCalls(record, group, derived);
    record.stop_reason = stop.reason;
    record.inferred = stop.inferred;
    record.abandoned = totals?.abandoned ?? (stop.reason === 'unknown' && !this.ended);
    record.budget = toBudgetRecord(totals?.budget ?? stop.budget);
    if (totals?.cycle) record.cycle = totals.cycle;
    if (ledger instanceof DerivedLedger) record.hint = this.#findHint(record);
    this.capQuestion = stop.capQuestion;
    if (ledger instanceof DerivedLedger && isContinuation(group)) record.iterations = null;
    return group.hasMixedLoops ? withoutVerdicts(record) : record;
  }

  #hasLeadingGap(): boolean {
    return hasLeadingGap(this.#group, this.#context.listSpansWithin.bind(this.#context));
  }

  #deriveLedger(): DerivedLedger {
    const ledger = new DerivedLedger(this.#context.config, this.#getTaskClass());
    ledger.advance(this.#group, false);
    return ledger;
  }

  #findStop(stated: StatedLedger | undefined, derived: DerivedLedger | undefined): Stop {
    const group = this.#group;
    const totals = group.span?.loop?.totals;
    if (totals?.stopReason) return { reason: totals.stopReason, inferred: totals.inferred ?? false };
    if (totals?.abandoned !== undefined) return UNKNOWN;
    const { stopReason, budget } = stated?.latest ?? {};
    if (stopReason) return { reason: stopReason, budget, inferred: false };
    if (group.hasMixedLoops) return UNKNOWN;
    const isFragment = isNumberedFragment(group) || this.#hasLeadingGap();
    if (derived && !isFragment) return deriveStop(this.#context.config, group, derived);
    return findStatedStop(group) ?? UNKNOWN;
  }

  /** Undefined where no span states a verdict, and there are calls to derive them from. */
  #getStatedLedger(): StatedLedger | undefined {
    const { iterationSpans, models, span } = this.#group;
    if (iterationSpans.length === 0) return undefined;
    this.#stated ??= new StatedLedger();
    this.#stated.advance(iterationSpans);
    const isStated = this.#stated.latest || models.length === 0 || span?.loop?.totals?.judged !== undefined;
    return isStated ? this.#stated : undefined;
  }

  #getLiveLedger(): DerivedLedger {
    const group = this.#group;
    const taskClass = this.#getTaskClass();
    const [modelStart, toolStart] = [group.models.takeEarliestNew(), group.tools.takeEarliestNew()];
    this.#liveIsStale ||= this.#live?.taskClass !== taskClass || this.#live.hasPassed(modelStart, toolStart, group);
    if (!this.#live || (this.#liveIsStale && isRejudgingDue(group.spanCount, this.#spansWhenJudgedAnew))) {
      this.#live = new DerivedLedger(this.#context.config, taskClass);
      this.#liveIsStale = false;
      this.#spansWhenJudgedAnew = group.spanCount;
    }
    if (!this.#liveIsStale) this.#live.advance(group, true);
    return this.#live;
  }

  get #statedClass(): string | undefined {
    return this.#group.span?.loop?.taskClass ?? this.#group.taskClass;
  }

  /** Baggage is stamped on a sub-agent's spans as on all others, but children do not inherit a task class. */
  #inheritsClass(): boolean {
    const { isStated, span } = this.#group;
    const parent = isStated || span?.loop?.totals ? undefined : this.#context.findParentRun(this.#group);
    return parent !== undefined && parent.#statedClass === this.#statedClass;
  }

  #getTaskClass(): string {
    const { span, first, name, models, tools } = this.#group;
    const stated = this.#statedClass;
    if (stated && !this.#inheritsClass()) return stated;
    const agentName = name ?? span?.name ?? models.items[0]?.fact.name ?? tools.items[0]?.name;
    return first?.processClass ?? agentName ?? DEFAULT_TASK_CLASS;
  }

  #findHint({ turns, judged, stop_reason }: RunRecord): string | null {
    const { span, first, models, tools } = this.#group;
    const isLoneCall = !span && models.length + tools.length === 1 && first?.parent === undefined;
    if (isLoneCall) return judged ? LONE_CALL_HINT : `${LONE_CALL_HINT} ${findContentHint(this.#group) ?? ''}`.trim();
    if (this.#group.hasMixedLoops) return MIXED_LOOPS_HINT;
    if (stop_reason === 'unknown' && this.#hasLeadingGap()) return GAP_HINT;
    // The result of an only turn is lost with the request that failed, whatever the producer records.
    if (stop_reason === 'error' && turns.length === 1) return null;
    const lacksContent = !judged && turns.some((turn) => turn.delta_kind === 'unknown');
    return (lacksContent && findContentHint(this.#group)) || null;
  }

  #createRecord(ledger: StatedLedger | DerivedLedger): RunRecord {
    const group = this.#group;
    const statedParent = (group.span ?? group.first)?.loop?.parentRun ?? group.iterationSpans.at(-1)?.loop?.parentRun;
    const identity = {
      trace_id: this.#context.traceId,
      run_id: this.id,
      parent_run_id: statedParent ?? this.#context.findParentRun(group)?.id ?? null,
      task_class: this.#getTaskClass(),
    };
    return createRecord(identity, group, ledger);
  }
}
