import type { BudgetResource, DeltaKind, StallKind, StopReason } from '@loopledger/ledger';

export interface CallRecord {
  tool: string;
  failed: boolean;
  result_bytes: number | null;
}

export interface TurnRecord {
  iteration: number;
  delta_kind: DeltaKind;
  allowed_next: boolean;
  repeats_iteration: number | null;
  explanation: string | null;
  node: string | null;
  /** Input and output together. */
  tokens: number;
  /** Absent where a model's price is unknown. */
  cost_usd?: number;
  calls: CallRecord[];
  /** The stall in force at this turn, where the verdict names one. */
  stall?: Pick<StallRecord, 'kind' | 'since_iteration'>;
}

export interface StallRecord {
  kind: StallKind;
  since_iteration: number;
  detected_at_iteration: number;
  recovered_at_iteration: number | null;
}

/** One attempt of a run, as `analyze` and `/api/runs` give it. Its key is trace, run id and attempt. */
export interface RunSummary {
  trace_id: string;
  run_id: string;
  attempt: number;
  parent_run_id: string | null;
  service: string;
  service_version: string;
  environment: string;
  task_class: string;
  /** Milliseconds since the epoch. An open run ends with its latest span. */
  started_at: number;
  ended_at: number;
  /** `continue` while the run is open. */
  stop_reason: StopReason;
  inferred: boolean;
  judged: boolean;
  /** The run reached the idle timeout, and no span states its stop reason. */
  abandoned: boolean;
  iterations: number | null;
  tool_calls: number;
  tokens: number;
  /** The model that took most turns. */
  model?: string;
  tenant?: string;
  conversation_id?: string;
  /** Absent where the price of any model call with tokens is unknown. */
  cost_usd?: number;
  /** The first stall, kept after a recovery. */
  stall: StallRecord | null;
  /** A stall was in force at the latest turn. */
  stalled: boolean;
  /** The resource that ran out, or else the run's known cap. */
  budget: { resource: BudgetResource; limit: number | null; spent: number | null } | null;
  /** What to switch on in the producer so that the run can be judged. */
  hint: string | null;
  /** The graph nodes that the run's last cycle ran through, where the instrumentation names them. */
  cycle?: string[];
}

/** Verdicts, names and counts: never content. */
export interface RunRecord extends RunSummary {
  turns: TurnRecord[];
}
