import type {
  BudgetStop,
  CallEvidence,
  DeltaKind,
  FinalStopReason,
  FinishKind,
  ResultEvidence,
  Stall,
  Termination,
} from '@loopledger/ledger';
import type { Resource } from './resource.ts';

/**
 * - `agent`: one invocation of an agent. `workflow` is the same, but is no run unless it calls a model itself.
 * - `step`: one pass of a loop, or a graph node.
 * - `part`: a framework's inner working, never the loop itself.
 * - `chain`: any other GenAI span, which may turn out to enclose a loop.
 * - `link`: not GenAI. It too may enclose a hand-written loop.
 * - `log`: no span, but log records with the content of the model span that is its `parent`.
 */
export type SpanRole = 'agent' | 'workflow' | 'step' | 'part' | 'chain' | 'link' | 'model' | 'tool' | 'log';

export interface CallFact extends CallEvidence {
  id?: string;
  /** The call hands in the agent's answer, whatever its tool is called. */
  submits?: true;
}

/** A tool's result as the next model call received it. */
export interface ToolResultFact {
  id?: string;
  failed: boolean;
  /** Absent where the tool's own span has given it. */
  result?: ResultEvidence;
}

export interface TranscriptFact {
  /** Of the request's user messages and tool results. */
  digest: string;
  /** The `buildReplyKey` of the latest reply in the request. */
  previousReplyKey?: string;
  /** Requests do not repeat tool calls in a comparable form, so the reply keys leave them out. */
  omitsCalls?: true;
}

export interface ReportedVerdict {
  deltaKind: DeltaKind;
  allowedNext: boolean;
  stopReason?: FinalStopReason;
  /** As much of it as the span states. */
  stall?: Partial<Stall>;
  budget?: BudgetStop;
  repeatsIteration?: number;
  explanation?: string;
}

export interface ReportedTotals {
  stopReason?: FinalStopReason;
  iterations?: number;
  toolCalls?: number;
  judged?: boolean;
  stalled?: boolean;
  inferred?: boolean;
  abandoned?: boolean;
  cycle?: string[];
  /** Stands in for `judged` and `stalled` where those are not stated and the iterations' spans are missing. */
  lastDelta?: DeltaKind;
  stall?: Partial<Stall>;
  budget?: BudgetStop;
}

/** A span's `loop.*` attributes. */
export interface LoopAttributes {
  run?: string;
  attempt?: number;
  parentRun?: string;
  taskClass?: string;
  iteration?: number;
  resultBytes?: number;
  /** On the one span that carries its iteration's verdict. */
  verdict?: ReportedVerdict;
  /** On the run's span. */
  totals?: ReportedTotals;
  /** A span of no known kind with a final verdict is the last iteration's or the run's. Only the tree can tell. */
  totalsIfRun?: ReportedTotals;
}

/** All that is kept of a span: links, names, counts and keyed digests. Holds no content. Its keys are stored data. */
export interface SpanFact {
  id: string;
  parent?: string;
  kind: SpanRole;
  /** The span's own trace, where it was moved into the trace of another call of its run. */
  traceId?: string;
  /** Microseconds since the epoch. */
  start: number;
  end: number;
  ending?: Termination;
  /** Absent on a link. */
  resource?: Resource;
  loop?: LoopAttributes;
  /** The agent's or workflow's name. */
  name?: string;
  /** The task class that the span's resource gives. */
  processClass?: string;
  node?: string;
  /** Counted from 1, where the producer numbers its steps. */
  stepNumber?: number;
  /** On model and tool spans, except the instrumentation's own, whose shape is of no use. */
  dialect?: string;
  /** The instrumentation scope of a model call, or of a span that may be a run's own. */
  scope?: string;
  /** On an agent or a part: the total of all the calls beneath it. */
  tokens?: number;
  /** On a model call. `costUsd` is absent where the model's price is unknown. */
  model?: string;
  costUsd?: number;
  tenant?: string;
  conversationId?: string;
  /** On a model call that may have asked for tools. */
  responseId?: string;
  finish?: FinishKind;
  /** The tool calls a model asked for. Absent where its output was not recorded. */
  toolCalls?: CallFact[];
  toolResults?: ToolResultFact[];
  /** The previous reply's tool calls as the request repeats them. Only where this call's own reply was not recorded. */
  previousCalls?: CallFact[];
  /** A digest of the user message that ends the request. */
  prompt?: string;
  /** The framework has hit its cap on turns (true) or tool calls, and asks for an answer from what there is. */
  wrapsUp?: true | 'tool_calls';
  /** The request has tool results, and offers no tools or forbids their use. */
  withoutTools?: true;
  /** The client library runs the tools itself, so this one model span may enclose a whole loop. */
  runsTools?: true;
  /** The turn cap that an agent's span states. */
  maxTurns?: number;
  /** A model call beneath this span failed, at an unknown time and with no span of its own. */
  hasFailedCall?: true;
  /** Links calls across traces where their call ids are not unique. */
  transcript?: TranscriptFact;
  /** On a `log`: the records include the model's latest reply, so `toolResults` replaces those of earlier records. */
  hasReply?: true;
  /** How many `log` facts were merged into this one. Never stored. */
  logCount?: number;
  /** On a `link` that stands for no span: the lone call with this key is also part of a run in another trace. */
  duplicateCallKey?: number;
  /** On a tool's span. */
  call?: CallFact;
}
