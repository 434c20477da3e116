import type { CallEvidence } from '../common/evidence.ts';
import type { Config } from '../config/config.ts';
import { getCallRole, getToolConfig, getToolRole, stripMcpPrefix } from '../config/tools.ts';
import type { Account, Charge } from './account.ts';
import { NOTES } from './explain.ts';
import { isKnownRead, isMemoized, isStatusPoll } from './replay.ts';
import { isNonRetryable } from './retry.ts';
import type { TurnGate } from './turn-gate.ts';

const MAX_CACHED_CALLS = 256;

export interface GatedCall extends Pick<CallEvidence, 'tool' | 'arguments'> {
  /** Equal only for the same tool with the same arguments. */
  key: string;
}

export type CallDecision =
  | { kind: 'run' }
  | { kind: 'ask'; effect: string }
  | { kind: 'refuse' }
  /** `evidence` is the earlier call's, so that the judge sees a repeat and not the note. */
  | { kind: 'replay'; text: string; evidence: CallEvidence };

interface LastResult {
  text: string;
  evidence: CallEvidence;
  /** The result before it was identical. */
  repeated: boolean;
  nonRetryable: boolean;
}

const isFailure = ({ failed, result }: CallEvidence): boolean => failed || result?.failure !== undefined;

export function getCallCharge(config: Config, account: Account, tool: string): Charge {
  const effect = getToolConfig(config, tool)?.effect;
  const bare = stripMcpPrefix(tool);
  const usesBareName =
    bare !== tool && account.hasLimit(`tool_calls:${bare}`) && !account.hasLimit(`tool_calls:${tool}`);
  const charge: Charge = { tool_calls: 1, [`tool_calls:${usesBareName ? bare : tool}`]: 1 };
  if (effect) charge[`effects:${effect}`] = 1;
  return charge;
}

/** Decides whether a tool call runs, is answered from an earlier result, or is refused. */
export class CallGate {
  readonly #config: Config;
  readonly #turns: TurnGate;
  /** Calls that no later call may have invalidated, oldest first. */
  readonly #cachedCalls = new Map<string, { isRead: boolean; last?: LastResult }>();
  /** A tool that has failed twice on the same arguments since the last decision on a turn. */
  #twiceFailedTool: string | undefined;
  #lastTransientDigest: number | undefined;

  constructor(config: Config, turns: TurnGate) {
    this.#config = config;
    this.#turns = turns;
  }

  /** Spends nothing: follow a `run` with `onCallStart` at once, so that a parallel batch cannot overspend. */
  decide(call: GatedCall, now: number, approved = false): CallDecision {
    const turns = this.#turns;
    if (now >= turns.deadline) turns.refuseAtDeadline(now);
    if (turns.stopCause) return { kind: 'refuse' };
    const replay = this.#findReplay(call);
    if (replay) return replay;
    const exceededLimit = turns.account.findExceededLimit(getCallCharge(this.#config, turns.account, call.tool));
    if (exceededLimit) {
      turns.refuseAtLimit(exceededLimit);
      return { kind: 'refuse' };
    }
    const effect = getToolConfig(this.#config, call.tool)?.effect;
    return effect && !approved && this.#needsApproval(effect) ? { kind: 'ask', effect } : { kind: 'run' };
  }

  /** `denied` is true if `approve` returned false, and false if there is no `approve` function. */
  onApprovalMissing(tool: string, effect: string, denied: boolean): void {
    this.#turns.refuse(
      denied
        ? { reason: 'policy-blocked', cause: `approval for ${tool} (${effect}) was denied` }
        : { reason: 'needs-human', cause: `${tool} (${effect}) needs approval` },
    );
  }

  onCallStart(call: GatedCall): void {
    this.#turns.account.debit(getCallCharge(this.#config, this.#turns.account, call.tool));
    const cached = this.#cachedCalls.get(call.key) ?? { isRead: isKnownRead(this.#config, call) };
    this.#invalidateOthers(call);
    this.#cachedCalls.delete(call.key);
    this.#cachedCalls.set(call.key, cached);
    const [oldest] = this.#cachedCalls.keys();
    if (oldest && this.#cachedCalls.size > MAX_CACHED_CALLS) this.#cachedCalls.delete(oldest);
  }

  /** Whether `onCallEnd` needs the result as text, because it may be replayed. */
  needsText(call: GatedCall, evidence: CallEvidence): boolean {
    if (evidence.result?.opaque) return false;
    if (isFailure(evidence) && this.#turns.budget.retry) return true;
    return isKnownRead(this.#config, call) || isMemoized(this.#config, call);
  }

  /** Returns whether the call only gave its previous result again. */
  onCallEnd(call: GatedCall, text: string, evidence: CallEvidence): boolean {
    const { retry } = this.#turns.budget;
    const nonRetryable = retry !== undefined && isFailure(evidence) && isNonRetryable(retry, text);
    const temporaryState = !nonRetryable && evidence.result?.retry;
    if (temporaryState === 'transient') this.#onTransientFailure(evidence);
    this.#invalidateOthers(call);
    // Absent if a write ran concurrently: the result may be from before that write.
    const cached = this.#cachedCalls.get(call.key);
    if (!cached) return false;

    const { last } = cached;
    const same =
      last?.text === text && !evidence.result?.opaque && last.evidence.result?.exact === evidence.result?.exact;
    if (!temporaryState && isFailure(evidence) && last && isFailure(last.evidence)) this.#twiceFailedTool = call.tool;
    cached.last = temporaryState ? undefined : { text, evidence, nonRetryable, repeated: same };
    return same;
  }

  /** Call before each decision on a turn. */
  onTurnEnd(afterPerson: boolean): void {
    // A person may have changed anything.
    if (afterPerson) this.#cachedCalls.clear();
    else if (this.#twiceFailedTool !== undefined && this.#turns.budget.ask_human_on_repeated_failure) {
      this.#turns.refuse({
        reason: 'needs-human',
        cause: `${this.#twiceFailedTool} failed twice on the same arguments`,
      });
    }
    this.#twiceFailedTool = undefined;
  }

  /** Text that a tool returns normally may be a log line. It is another attempt only if it is the same text. */
  #onTransientFailure({ tool, failed, result }: CallEvidence): void {
    const isNewText = this.#lastTransientDigest !== undefined && this.#lastTransientDigest !== result?.digest;
    this.#lastTransientDigest = result?.digest;
    if (failed || !isNewText) this.#turns.onTransientFailure(tool);
  }

  #findReplay(call: GatedCall): CallDecision | undefined {
    const last = this.#cachedCalls.get(call.key)?.last;
    if (!last) return undefined;
    const { text, evidence } = last;
    if (last.nonRetryable) {
      const result = evidence.result && { ...evidence.result, retry: undefined };
      return { kind: 'replay', text: NOTES.nonRetryable(call.tool, text), evidence: { ...evidence, result } };
    }
    if (isStatusPoll(evidence) || evidence.result?.opaque) return undefined;
    const memoized = isMemoized(this.#config, call) && !isFailure(evidence);
    if (this.#turns.stall && (memoized || (last.repeated && isKnownRead(this.#config, call)))) {
      return { kind: 'replay', text: NOTES.repeated(call.tool, text), evidence };
    }
    return memoized ? { kind: 'replay', text, evidence } : undefined;
  }

  /** A call that is not a known read may change what any other call returns. */
  #invalidateOthers(call: GatedCall): void {
    if (isKnownRead(this.#config, call)) return;
    // A name that suggests no write is too weak to replay a read by, and enough to keep a failure by.
    const role = getToolConfig(this.#config, call.tool)?.effect ? 'writes' : getCallRole(this.#config, call);
    const keepsFailures = role !== 'writes' && getToolRole(this.#config, call.tool) !== undefined;
    for (const [key, { isRead, last }] of this.#cachedCalls) {
      const isKept = keepsFailures && !isRead && last !== undefined && isFailure(last.evidence);
      if (key !== call.key && !isKept) this.#cachedCalls.delete(key);
    }
  }

  #needsApproval(effect: string): boolean {
    for (let gate: TurnGate | undefined = this.#turns; gate; gate = gate.parent) {
      if (gate.budget.effects?.[effect]?.approval) return true;
    }
    return false;
  }
}
