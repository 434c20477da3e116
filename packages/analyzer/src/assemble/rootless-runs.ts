// With no span around a loop, each model call and each tool call is a trace of its own.

import type { SpanFact } from '../model/fact.ts';
import { buildReplyKey, isUniqueCallId } from '../model/fact-keys.ts';
import { listLoneCallKeys } from './call-keys.ts';
import { isOpening } from './conversations.ts';
import { CallGroup, compareByTime, isRun } from './group.ts';
import { hasSeveralCalls } from './nested-calls.ts';

/** A root span with at most one model call at or beneath it, and no agent. */
export interface LoneCall {
  root: SpanFact;
  group: CallGroup;
  model: SpanFact | undefined;
  /** The keys of the reply that it responds to: by sending tool results, or by running the tools. */
  incomingKeys: string[];
  /** The keys of its own reply, if that asks for tools. */
  outgoingKeys: string[];
  conversationKey: string | undefined;
  /** The keys that a framework's view of the same call has too. */
  callKeys: number[];
}

function listIncomingKeys(group: CallGroup, model: SpanFact | undefined): (string | undefined)[] {
  if (!model) return group.tools.items.map(({ call }) => call?.id).filter(isUniqueCallId);
  return [...(model.toolResults ?? []).map(({ id }) => id).filter(isUniqueCallId), model.transcript?.previousReplyKey];
}

function listOutgoingKeys({ toolCalls = [], transcript, finish }: Partial<SpanFact> = {}): (string | undefined)[] {
  const replyKey =
    transcript && (toolCalls.length > 0 || finish === 'tools')
      ? buildReplyKey(transcript.digest, transcript.omitsCalls ? [] : toolCalls)
      : undefined;
  return [...toolCalls.map(({ id }) => id).filter(isUniqueCallId), replyKey];
}

/** False where `group`, the calls at and beneath `root`, is more than one step of a loop. */
export function isLoneCall(group: CallGroup, root: SpanFact): boolean {
  const isPartOfRun = group.runs.length > 0 || group.statedRun !== undefined || group.iterationSpans.length > 0;
  return root.parent === undefined && !isPartOfRun && group.hasCalls && !hasSeveralCalls(group);
}

export function createLoneCall(group: CallGroup, root: SpanFact): LoneCall {
  const model = group.models.items.at(-1)?.fact;
  const service = group.first?.resource?.service;
  const qualifyKeys = (keys: (string | undefined)[]): string[] =>
    keys.flatMap((key) => (key === undefined ? [] : `call\n${service}\n${key}`));
  const conversationId = model?.conversationId ?? group.first?.conversationId ?? root.conversationId;
  const isPlainChat = !group.usesTools && model?.prompt !== undefined && model.finish !== undefined;
  return {
    root,
    group,
    model,
    incomingKeys: qualifyKeys(listIncomingKeys(group, model)),
    outgoingKeys: qualifyKeys(listOutgoingKeys(model)),
    conversationKey: conversationId && !isPlainChat ? `conversation\n${service}\n${conversationId}` : undefined,
    callKeys: listLoneCallKeys(group, model),
  };
}

export function listLinkKeys({ incomingKeys, outgoingKeys, conversationKey }: LoneCall): string[] {
  return [...incomingKeys, ...outgoingKeys, ...(conversationKey ? [conversationKey] : [])];
}

/** Whether the loop makes another model call after `call`, unless it is stopped. */
const expectsNextCall = ({ model, group }: LoneCall): boolean =>
  !model || model.finish === 'tools' || model.ending !== undefined || group.toolSpanCount > 0;

/** Finds the call that each lone call follows. `findPredecessor` must be called in order of time. */
class PredecessorFinder {
  /** The calls that no successful model call has responded to yet, oldest first. */
  readonly #pendingByKey = new Map<string, LoneCall[]>();
  /** Null for a key of several calls. A unique key links calls whatever their clocks say. */
  readonly #uniqueByKey = new Map<string, LoneCall | null>();
  readonly #answered = new Set<LoneCall>();
  readonly #latestByConversation = new Map<string, LoneCall>();
  readonly #incomingKeys = new Set<string>();
  #latest: LoneCall | undefined;

  /** `calls` are in order of time. */
  constructor(calls: readonly LoneCall[]) {
    for (const call of calls) this.#register(call);
  }

  /** Takes one more call, unless that could change the predecessor of an earlier one. */
  append(call: LoneCall): boolean {
    if (this.#latest && compareByTime(this.#latest.root, call.root) > 0) return false;
    if (call.outgoingKeys.some((key) => this.#incomingKeys.has(key))) return false;
    this.#register(call);
    return true;
  }

  findPredecessor(call: LoneCall): LoneCall | undefined {
    const predecessor = this.#findByKey(call) ?? this.#findByConversation(call);
    if (predecessor && call.model && !call.model.ending) this.#answered.add(predecessor);
    for (const key of call.outgoingKeys) this.#pendingByKey.getOrInsert(key, []).push(call);
    if (call.conversationKey) this.#latestByConversation.set(call.conversationKey, call);
    return predecessor;
  }

  #register(call: LoneCall): void {
    for (const key of call.outgoingKeys) this.#uniqueByKey.set(key, this.#uniqueByKey.has(key) ? null : call);
    for (const key of call.incomingKeys) this.#incomingKeys.add(key);
    this.#latest = call;
  }

  #findByKey(call: LoneCall): LoneCall | undefined {
    for (const key of call.incomingKeys.toReversed()) {
      const unique = this.#uniqueByKey.get(key);
      if (unique && unique !== call && !(call.model && this.#answered.has(unique))) return unique;
      const pending = this.#pendingByKey.get(key) ?? [];
      while (this.#answered.has(pending.at(-1) as LoneCall)) pending.pop();
      const candidate = pending.findLast((each) => !this.#answered.has(each) && each.root.end <= call.root.start);
      if (candidate ?? pending[0]) return candidate ?? pending[0];
    }
    return undefined;
  }

  #findByConversation(call: LoneCall): LoneCall | undefined {
    const latest = this.#latestByConversation.get(call.conversationKey ?? '');
    if (!latest || !call.model) return latest;
    const isRetry = latest.model?.ending !== undefined && latest.model.prompt === call.model.prompt;
    return isRetry || (expectsNextCall(latest) && !isOpening(call.model)) ? latest : undefined;
  }
}

const sortByTime = (calls: readonly LoneCall[]): LoneCall[] => calls.toSorted((a, b) => compareByTime(a.root, b.root));

function findChains(sorted: readonly LoneCall[], finder: PredecessorFinder): LoneCall[][] {
  const chains = new Map(sorted.map((call) => [call, [call]]));
  for (const call of sorted) {
    const own = chains.get(call) as LoneCall[];
    const other = chains.get(finder.findPredecessor(call) ?? call) as LoneCall[];
    if (other === own) continue;
    for (const member of own) {
      other.push(member);
      chains.set(member, other);
    }
  }
  return [...new Set(chains.values())].map(sortByTime);
}

/** Partitions lone calls into conversations, each in order of time. */
export function chainLoneCalls(calls: readonly LoneCall[]): LoneCall[][] {
  const sorted = sortByTime(calls);
  return findChains(sorted, new PredecessorFinder(sorted));
}

/** A conversation of lone calls. */
interface Chain {
  first: LoneCall;
  /** With two or more calls, a group of its own whose id is that of the first call's root span. */
  run: CallGroup;
  /** A run in another trace has one of the calls too. */
  isDuplicate: boolean;
}

function addToChain(chain: Chain, call: LoneCall): void {
  if (chain.run === chain.first.group) {
    chain.run = new CallGroup();
    chain.run.absorb(chain.first.group);
    chain.run.id = chain.first.root.id;
    chain.run.isRootless = true;
  }
  chain.run.absorb(call.group);
}

/** A tool span that is a trace of its own, and is linked to no other call, shows no loop. */
const isLoneToolCall = ({ models, tools }: CallGroup): boolean => models.length === 0 && tools.length === 1;

const isCountedChain = ({ run, isDuplicate }: Chain): boolean => !isDuplicate && isRun(run) && !isLoneToolCall(run);

/** The runs that lone calls form. A call that follows all others takes constant time, and any other a rebuild. */
export class RootlessRuns {
  /** In order of arrival. */
  readonly calls: LoneCall[] = [];
  readonly #duplicateKeys = new Set<number>();
  readonly #callsByKey = new Map<number, LoneCall[]>();
  readonly #chainsByRootId = new Map<string, Chain>();
  #chains: Chain[] = [];
  /** It has seen the first `#chainedCount` of `calls`. */
  #finder: PredecessorFinder | undefined;
  #chainedCount = 0;

  add(call: LoneCall): void {
    this.calls.push(call);
    for (const key of call.callKeys) this.#callsByKey.getOrInsert(key, []).push(call);
  }

  markDuplicate(key: number): void {
    this.#duplicateKeys.add(key);
    for (const { root } of this.#callsByKey.get(key) ?? []) {
      const chain = this.#chainsByRootId.get(root.id);
      if (chain) chain.isDuplicate = true;
    }
  }

  isDuplicate({ callKeys }: LoneCall): boolean {
    return callKeys.some((key) => this.#duplicateKeys.has(key));
  }

  listRuns(): CallGroup[] {
    this.#update();
    return this.#chains.filter(isCountedChain).map(({ run }) => run);
  }

  findRun(rootId: string): CallGroup | undefined {
    this.#update();
    const chain = this.#chainsByRootId.get(rootId);
    return chain && isCountedChain(chain) ? chain.run : undefined;
  }

  #update(): void {
    if (this.#chainedCount === this.calls.length) return;
    const added = sortByTime(this.calls.slice(this.#chainedCount));
    this.#chainedCount = this.calls.length;
    const finder = this.#finder;
    for (const call of added) {
      if (!finder?.append(call)) {
        this.#rebuild();
        return;
      }
      const predecessor = finder.findPredecessor(call);
      this.#addCall(call, predecessor && this.#chainsByRootId.get(predecessor.root.id));
    }
  }

  #rebuild(): void {
    const sorted = sortByTime(this.calls);
    this.#finder = new PredecessorFinder(sorted);
    this.#chains = [];
    for (const calls of findChains(sorted, this.#finder)) {
      let chain: Chain | undefined;
      for (const call of calls) chain = this.#addCall(call, chain);
    }
  }

  #addCall(call: LoneCall, existing: Chain | undefined): Chain {
    const chain = existing ?? { first: call, run: call.group, isDuplicate: false };
    if (existing) addToChain(chain, call);
    else this.#chains.push(chain);
    chain.isDuplicate ||= this.isDuplicate(call);
    this.#chainsByRootId.set(call.root.id, chain);
    return chain;
  }
}
