import type { Action, CallEvidence, Digester, TurnEvidence } from '@loopledger/ledger';
import type { ProgressReport } from '../core/control.ts';
import type { ModelRequest, ToolCall, ToolResult } from '../core/run.ts';

/** Gathers the evidence of one iteration. Content is digested as it arrives, and never kept. */
export class Turn {
  readonly iteration: number;
  readonly evidence: TurnEvidence & { calls: CallEvidence[] };
  action: Action = 'model';
  objective: string | undefined;
  remaining: string | undefined;
  /** The model call failed, so another one is a retry. */
  failed = false;
  attemptCount = 1;
  /** Another process has put this turn's verdict on a span. */
  isReported = false;
  readonly #digester: Digester;
  readonly #ids: string[] = [];

  constructor(iteration: number, request: ModelRequest, digester: Digester) {
    this.iteration = iteration;
    this.evidence = {
      calls: [],
      blind: true,
      afterPerson: request.afterPerson,
      node: request.node,
      startedAt: request.startedAt ?? Date.now(),
    };
    this.#digester = digester;
  }

  onModelResponse(calls: readonly ToolCall[]): void {
    this.evidence.blind = false;
    this.evidence.respondedAt = Date.now();
    this.failed = false;
    // A streaming framework may start a tool before the response is complete.
    const started = this.#ids.slice();
    for (const call of calls) if (!started.includes(call.id)) this.#add(call);
  }

  /** The call's evidence so far. Some providers reuse ids, so a call that has its result is skipped. */
  #getPendingCall(call: ToolCall): CallEvidence {
    const known = this.evidence.calls.find(
      (evidence, index) => this.#ids[index] === call.id && evidence.tool === call.tool && !evidence.result,
    );
    return known ?? this.#add(call);
  }

  onToolResult(call: ToolCall, { value, failed }: ToolResult, substitute: CallEvidence | undefined): CallEvidence {
    const evidence = this.#getPendingCall(call);
    if (substitute) return Object.assign(evidence, substitute);
    evidence.failed = failed;
    evidence.result = this.#digester.digestResult(call.tool, value, failed);
    return evidence;
  }

  report({ state, remaining, progress, objective }: ProgressReport): void {
    if (state !== undefined) this.evidence.stateDigest = this.#digester.digestValue(state);
    if (remaining !== undefined) this.evidence.remainingDigest = this.#digester.digestValue(remaining);
    if (progress !== undefined) this.evidence.progress = progress;
    if (typeof remaining === 'string') this.remaining = remaining;
    this.objective = objective ?? this.objective;
  }

  #add(call: ToolCall): CallEvidence {
    const evidence = {
      tool: call.tool,
      failed: false,
      arguments: this.#digester.digestArguments(call.tool, call.arguments),
    };
    this.#ids.push(call.id);
    this.evidence.calls.push(evidence);
    if (this.action === 'model' || call.action === 'handoff') this.action = call.action ?? 'tool';
    return evidence;
  }
}
