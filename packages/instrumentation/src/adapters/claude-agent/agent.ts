import type { BetaMessage, BetaRawMessageStreamEvent } from '@anthropic-ai/sdk/resources/beta/messages';
import type { Usage } from '@loopledger/ledger/budget';
import type { ModelDecision } from '../../core/control.ts';
import type { MaybePromise, Run, RunEnd, ToolCall, ToolResult } from '../../core/run.ts';
import { readMessage } from '../../formats/messages.ts';

interface Turn {
  /** The CLI sends one message for each block of a reply, all with this id. */
  id?: string;
  calls: Map<string, ToolCall>;
  /** The calls that a hook has shown and no message yet. */
  unreportedCallIds: Set<string>;
  resolvedCallIds: Set<string>;
  /** How many calls the reply made, once the CLI has run them all. */
  batchSize?: number;
  text?: string;
  finishReason?: string;
  usage: Usage;
  repliedAt?: number;
  reported?: boolean;
}

/** Some servers give every reply the same id. Results alone do not end a turn: tools run while the reply streams. */
function isPartOfTurn(turn: Turn, { id }: BetaMessage): boolean {
  return (turn.id ?? id) === id && turn.resolvedCallIds.size < (turn.batchSize ?? Infinity);
}

/** The main agent or a sub-agent. The CLI shows a turn only in pieces, and never says that one has begun. */
export class Agent {
  readonly run: Run;
  readonly limit: number | undefined;
  model: string | undefined;
  sessionId: string | undefined;
  turnCount = 0;
  /** How the run ended, where a message said more than the result will. */
  statedEnd: RunEnd | undefined;
  /** A user message arrived since the last turn. */
  hasNewUserMessage = false;
  /** For the model's next turn. */
  readonly notes: string[] = [];
  #turn: Turn | undefined;
  #previous: Turn | undefined;
  #idleSince = Date.now();
  #outputTokens = 0;

  constructor(run: Run, limit: number | undefined, model: string | undefined) {
    this.run = run;
    this.limit = limit;
    this.model = model;
  }

  /** Whether the CLI can only be waiting for the model. */
  get awaitsModel(): boolean {
    const turn = this.#turn;
    return !turn?.repliedAt || (turn.calls.size > 0 && turn.resolvedCallIds.size === turn.calls.size);
  }

  findCall(id: string): ToolCall | undefined {
    return this.#turn?.calls.get(id);
  }

  /** Closes the last turn and asks for the next. */
  startNextTurn(): MaybePromise<ModelDecision> {
    this.#closeTurn();
    const decision = this.run.onModelCallStart({
      model: this.model,
      provider: 'anthropic',
      conversationId: this.sessionId,
      afterPerson: this.hasNewUserMessage,
      startedAt: this.#idleSince,
    });
    this.#turn = { calls: new Map(), unreportedCallIds: new Set(), resolvedCallIds: new Set(), usage: {} };
    this.turnCount++;
    this.hasNewUserMessage = false;
    return decision;
  }

  /** Returns the decision on a turn that began without a hook, as when the CLI retries a reply that was cut off. */
  onAssistantMessage(message: BetaMessage): MaybePromise<ModelDecision> | undefined {
    const { calls, text, usage } = readMessage(message);
    // A sub-agent's message can trail the hooks of its turn.
    if (calls.some(({ id }) => this.#previous?.unreportedCallIds.delete(id))) return;
    this.model = message.model;
    const decision = this.#turn && isPartOfTurn(this.#turn, message) ? undefined : this.startNextTurn();
    const turn = this.#turn as Turn;
    turn.id = message.id;
    turn.repliedAt = this.#idleSince = Date.now();
    // A block's message counts only the output of the reply's first event.
    turn.usage = { ...usage, outputTokens: turn.usage.outputTokens };
    if (text) turn.text = (turn.text ?? '') + text;
    for (const call of calls) {
      turn.calls.set(call.id, call);
      turn.unreportedCallIds.delete(call.id);
      if (!this.run.enforced) this.run.onToolCallStart(call);
    }
    return decision;
  }

  onStreamEvent(event: BetaRawMessageStreamEvent): void {
    if (event.type !== 'message_delta' || !this.#turn) return;
    this.#turn.usage.outputTokens = event.usage.output_tokens;
    this.#turn.finishReason = event.delta.stop_reason ?? undefined;
    // Its spend must count before its tools, and the sub-agents among them, are decided.
    this.#report(this.#turn);
  }

  /** For a call that a hook shows before its message does. */
  onToolCall(call: ToolCall): void {
    if (!this.#turn) return;
    if (!this.#turn.calls.has(call.id)) this.#turn.unreportedCallIds.add(call.id);
    this.#turn.calls.set(call.id, call);
    this.#turn.repliedAt ??= Date.now();
  }

  onBatchEnd(size: number): void {
    if (this.#turn) this.#turn.batchSize = size;
  }

  onToolResult(id: string, result: ToolResult): void {
    const turn = this.#turn;
    const call = turn?.calls.get(id);
    if (!turn || !call || turn.resolvedCallIds.has(id)) return;
    turn.resolvedCallIds.add(id);
    this.#idleSince = Date.now();
    this.run.onToolCallEnd(call, result);
  }

  /** For a last model call that sent no message: it failed, or was a sub-agent's report. */
  recordUnobservedTurn(seen: { error: unknown } | { text: string }): void {
    if (!this.#turn || this.#turn.repliedAt) this.startNextTurn();
    if ('text' in seen) {
      Object.assign(this.#turn as Turn, seen, { repliedAt: Date.now() });
    } else {
      this.run.onModelCallError(seen.error);
      this.#turn = undefined;
    }
  }

  /** `outputTokens` is the run's total. What no turn could be given goes to the last. */
  end(end: RunEnd, outputTokens?: number): void {
    if (this.#turn && outputTokens) this.#turn.usage.outputTokens ??= Math.max(0, outputTokens - this.#outputTokens);
    this.#closeTurn();
    this.run.end(end);
  }

  #closeTurn(): void {
    const turn = this.#turn;
    this.#turn = undefined;
    this.#previous = turn;
    if (turn) this.#report(turn);
  }

  #report(turn: Turn): void {
    if (!turn.repliedAt || turn.reported) return;
    turn.reported = true;
    this.#outputTokens += turn.usage.outputTokens ?? 0;
    const { calls, text, finishReason, usage, repliedAt } = turn;
    this.run.onModelCallEnd({ calls: [...calls.values()], text, finishReason, usage, endedAt: repliedAt });
  }
}
