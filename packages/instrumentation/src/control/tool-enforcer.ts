import type { CallEvidence } from '@loopledger/ledger';
import { type CallDecision, type CallGate, type GatedCall, NOTES, type TurnGate } from '@loopledger/ledger/budget';
import type { ToolDecision, ToolRecord } from '../core/control.ts';
import { type ControlledRun, RUN_TOOL } from '../core/controller.ts';
import type { ToolCall, ToolResult } from '../core/run.ts';
import { CappedResults } from './capped-results.ts';
import { formatToolResult, getCallKey } from './text.ts';

const MAX_RESULTS = 1000;

type Admission = { gated: GatedCall; ran: boolean; substituteEvidence?: CallEvidence };

/** Applies the gate's decisions to one run's tool calls, and keeps what they returned. */
export class ToolEnforcer {
  readonly results: ToolRecord[] = [];
  readonly refused: Pick<ToolRecord, 'tool' | 'arguments'>[] = [];
  readonly capped: CappedResults;
  readonly #run: ControlledRun;
  readonly #turns: TurnGate;
  readonly #gate: CallGate;
  /** Calls that have been decided on and have not ended. Some providers give every call the same id. */
  readonly #admissionsById = new Map<string, Admission[]>();

  constructor(run: ControlledRun, turns: TurnGate, gate: CallGate) {
    this.#run = run;
    this.#turns = turns;
    this.#gate = gate;
    this.capped = new CappedResults(turns.budget.max_result_chars);
  }

  async admit(call: ToolCall, approve: (effect: string) => Promise<boolean> | undefined): Promise<ToolDecision> {
    const gated = this.#toGatedCall(call);
    let decision = this.#gate.decide(gated, Date.now());
    if (decision.kind === 'ask') {
      const approval = approve(decision.effect);
      if ((await approval) !== true) this.#gate.onApprovalMissing(call.tool, decision.effect, approval !== undefined);
      decision = this.#gate.decide(gated, Date.now(), true);
    }
    return this.#applyDecision(call, gated, decision);
  }

  /** For a call that must not run after all. */
  withhold(call: ToolCall): ToolDecision {
    const admission = this.#getAdmissions(call).at(-1);
    if (admission) admission.ran = false;
    else this.#addAdmission(call, { gated: this.#toGatedCall(call), ran: false });
    return { kind: 'answer', value: NOTES.notRun };
  }

  getSubstituteEvidence(call: ToolCall): CallEvidence | undefined {
    const admission = this.#findAdmission(call);
    if (!admission || admission.ran) return undefined;
    // Without a result the judge finds nothing to compare, which is true of a call that was refused.
    return admission.substituteEvidence ?? { tool: call.tool, failed: false };
  }

  onToolCallEnd(call: ToolCall, result: ToolResult, evidence: CallEvidence, iteration: number): ToolResult {
    const admission = this.#takeAdmission(call);
    if (admission && !admission.ran) return result;
    // A framework shows some calls only as they end, such as one with invalid arguments.
    const gated = admission?.gated ?? this.#toGatedCall(call);
    if (!admission) this.#gate.onCallStart(gated);

    // Serialising calls the result's getters and `toJSON`, so it is done only for a control that needs the text.
    const needsText = this.#turns.budget.max_result_chars !== undefined || this.#gate.needsText(gated, evidence);
    const text = needsText ? formatToolResult(result.value) : '';
    const shown = this.capped.truncate(text);
    this.#turns.forecast.onToolResult(needsText ? shown.length : (evidence.result?.bytes ?? 0));
    if (!this.#gate.onCallEnd(gated, shown, evidence)) {
      const { tool, arguments: given } = call;
      this.results.push({ iteration, tool, arguments: given, result: result.value, failed: result.failed });
      if (this.results.length > MAX_RESULTS) this.results.shift();
    }
    return shown === text ? result : { value: shown, failed: result.failed };
  }

  #applyDecision(call: ToolCall, gated: GatedCall, decision: CallDecision): ToolDecision {
    if (decision.kind === 'run' || !this.#turns.supportsControl('answer-tool')) {
      this.#gate.onCallStart(gated);
      this.#addAdmission(call, { gated, ran: true });
      return RUN_TOOL;
    }
    this.#addAdmission(call, {
      gated,
      ran: false,
      substituteEvidence: decision.kind === 'replay' ? decision.evidence : undefined,
    });
    if (decision.kind !== 'replay') this.refused.push({ tool: call.tool, arguments: call.arguments });
    const value = decision.kind === 'replay' ? decision.text : NOTES.notRun;
    this.#turns.forecast.onToolResult(value.length);
    return { kind: 'answer', value };
  }

  #toGatedCall({ tool, arguments: given }: ToolCall): GatedCall {
    return { tool, arguments: this.#run.digester.digestArguments(tool, given), key: getCallKey(tool, given) };
  }

  #getAdmissions(call: ToolCall): Admission[] {
    return this.#admissionsById.get(call.id) ?? [];
  }

  #addAdmission(call: ToolCall, admission: Admission): void {
    this.#admissionsById.set(call.id, [...this.#getAdmissions(call), admission]);
  }

  #findAdmission(call: ToolCall): Admission | undefined {
    const admissions = this.#getAdmissions(call);
    if (admissions.length < 2) return admissions[0];
    const key = getCallKey(call.tool, call.arguments);
    return admissions.find(({ gated }) => gated.key === key) ?? admissions[0];
  }

  #takeAdmission(call: ToolCall): Admission | undefined {
    const admission = this.#findAdmission(call);
    const others = this.#getAdmissions(call).filter((other) => other !== admission);
    if (others.length > 0) this.#admissionsById.set(call.id, others);
    else this.#admissionsById.delete(call.id);
    return admission;
  }
}
