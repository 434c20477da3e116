import type { SpanFact } from '../model/fact.ts';
import { CallIndex } from './call-index.ts';

/** One model call, however many spans show it. */
export interface ModelCall {
  /** The outermost span, completed from those inside it. */
  fact: SpanFact;
  /** The tool spans that the tree ties to this call. */
  tools: SpanFact[];
  /** The step span around this call and no other. */
  step?: SpanFact;
}

/** Clocks are often rounded to milliseconds. Of calls that start together, the one that answers is the last. */
export const compareByTime = (a: SpanFact, b: SpanFact): number =>
  a.start - b.start ||
  Number(a.finish === 'answer') - Number(b.finish === 'answer') ||
  a.end - b.end ||
  (a.id < b.id ? -1 : 1);

/** A list in order of time, which knows the earliest item added since it was last asked. */
class Timeline<Item> {
  items: Item[] = [];
  /** The items in order of insertion, since the last `takeAdded`. */
  #added: Item[] | undefined;
  readonly #getFact: (item: Item) => SpanFact;
  #earliestNew = Infinity;

  constructor(getFact: (item: Item) => SpanFact) {
    this.#getFact = getFact;
  }

  get length(): number {
    return this.items.length;
  }

  add(item: Item): void {
    const fact = this.#getFact(item);
    this.#earliestNew = Math.min(this.#earliestNew, fact.start);
    this.#added?.push(item);
    let [low, high] = [0, this.items.length];
    // The first probe is at the end, where nearly every item belongs.
    for (let probe = high - 1; low < high; probe = (low + high) >>> 1) {
      if (compareByTime(this.#getFact(this.items[probe] as Item), fact) < 0) low = probe + 1;
      else high = probe;
    }
    if (low === this.items.length) this.items.push(item);
    else this.items.splice(low, 0, item);
  }

  clear(): readonly Item[] {
    const { items } = this;
    this.items = [];
    return items;
  }

  /** The items that were added since the last call, or all of them after `resetAdded`. */
  takeAdded(): readonly Item[] {
    const added = this.#added ?? this.items;
    this.#added = [];
    return added;
  }

  resetAdded(): void {
    this.#added = undefined;
  }

  takeEarliestNew(): number {
    const earliest = this.#earliestNew;
    this.#earliestNew = Infinity;
    return earliest;
  }
}

const getCallFact = (call: ModelCall): SpanFact => call.fact;
const getOwnFact = (fact: SpanFact): SpanFact => fact;

/** The calls found beneath a span that do not belong to a run further down. A group may become a run. */
export class CallGroup {
  readonly models = new Timeline(getCallFact);
  /** Tool spans that only their time ties to a model call. */
  readonly tools = new Timeline(getOwnFact);
  /** Spans that state their iteration, in order of arrival. */
  readonly iterationSpans: SpanFact[] = [];
  /** Spans on the way up that say how they ended. */
  readonly endings: SpanFact[] = [];
  /** Runs beneath this group with no tool span in between. */
  runs: CallGroup[] = [];

  /** The outermost spans that state the total usage of the calls beneath them. */
  usageSpans: SpanFact[] | undefined;
  /** The run's own span, once it is known. */
  span: SpanFact | undefined;
  /** The outermost span so far that encloses all of the group. */
  top: SpanFact | undefined;
  /** The earliest GenAI span. */
  first: SpanFact | undefined;
  end = 0;
  spanCount = 0;
  toolSpanCount = 0;
  usesTools = false;
  /** An agent or a loop's step encloses the calls, so they are a run however few they are. */
  isLoop = false;
  taskClass: string | undefined;
  /** The agent's name, where that is not on the run's own span. */
  name: string | undefined;
  /** The instrumentation scope of the workflow or agent around a `span` that has none. */
  outerScope: string | undefined;
  /** Set where the run's id is stated, or must outlast a handoff. */
  id: string | undefined;
  isStated = false;
  /** Joined from calls that are each a trace of their own. It never has a `span`. */
  isRootless = false;
  /** Several loops ran at the same time beneath its span, and nothing shows which call is whose. */
  hasMixedLoops = false;
  attempt = 1;
  /** A run with a stated id lies beneath, or shares these spans' parent and so records the same calls. */
  statedRun: 'beneath' | 'beside' | undefined;
  #callIndex: CallIndex | undefined;

  get hasCalls(): boolean {
    return this.models.length + this.tools.length + this.iterationSpans.length > 0;
  }

  /** Counts a span as the group's. */
  addFact(fact: SpanFact): void {
    this.spanCount += 1 + (fact.logCount ?? 0);
    this.taskClass ??= fact.loop?.taskClass;
    this.#extendTimeRange(fact, fact.end);
  }

  addModel(call: ModelCall): void {
    const { finish, toolResults } = call.fact;
    this.usesTools ||= finish === 'tools' || toolResults !== undefined;
    this.models.add(call);
  }

  addTool(fact: SpanFact): void {
    this.usesTools = true;
    this.toolSpanCount++;
    this.tools.add(fact);
  }

  /** Brought up to date with the calls that were added since the last time. */
  getCallIndex(): CallIndex {
    this.#callIndex ??= new CallIndex();
    for (const { fact } of this.models.takeAdded()) this.#callIndex.addModel(fact);
    for (const tool of this.tools.takeAdded()) this.#callIndex.addTool(tool);
    return this.#callIndex;
  }

  /** Removes and returns the tool spans that no model call holds. */
  takeTools(): readonly SpanFact[] {
    this.#resetCallIndex();
    return this.tools.clear();
  }

  takeModels(): readonly ModelCall[] {
    this.#resetCallIndex();
    return this.models.clear();
  }

  /** Takes over all of another group but its identity. */
  absorb(other: CallGroup): void {
    for (const call of other.models.items) this.models.add(call);
    for (const tool of other.tools.items) this.tools.add(tool);
    for (const iterationSpan of other.iterationSpans) this.iterationSpans.push(iterationSpan);
    for (const ending of other.endings) this.endings.push(ending);
    for (const run of other.runs) this.runs.push(run);
    if (other.usageSpans) {
      this.usageSpans ??= [];
      for (const span of other.usageSpans) this.usageSpans.push(span);
    }
    this.spanCount += other.spanCount;
    this.toolSpanCount += other.toolSpanCount;
    this.usesTools ||= other.usesTools;
    this.isLoop ||= other.isLoop;
    this.taskClass ??= other.taskClass;
    if (this.statedRun !== 'beside') this.statedRun = other.statedRun ?? this.statedRun;
    this.#extendTimeRange(other.first, other.end);
  }

  #resetCallIndex(): void {
    this.#callIndex = undefined;
    this.models.resetAdded();
    this.tools.resetAdded();
  }

  #extendTimeRange(first: SpanFact | undefined, end: number): void {
    this.end = Math.max(this.end, end);
    if (first?.resource && (!this.first || compareByTime(first, this.first) < 0)) this.first = first;
  }
}

/** Joins two groups in time that depends on the smaller one. */
export function mergeGroups(a: CallGroup | undefined, b: CallGroup): CallGroup {
  if (!a) return b;
  const [larger, smaller] = a.spanCount + a.runs.length >= b.spanCount + b.runs.length ? [a, b] : [b, a];
  const top = !smaller.hasCalls ? larger.top : larger.hasCalls ? undefined : smaller.top;
  larger.absorb(smaller);
  larger.top = top;
  return larger;
}

export const listToolSpans = ({ tools, models }: CallGroup): SpanFact[] => [
  ...tools.items,
  ...models.items.flatMap((call) => call.tools),
];

export const isAgent = (fact: SpanFact | undefined): boolean => fact?.kind === 'agent' || fact?.kind === 'workflow';

/** A model call with no agent, no tools and no loop around it is not a run; nor is a second view of a stated run. */
export function isRun({ models, iterationSpans, hasCalls, usesTools, isLoop, statedRun }: CallGroup): boolean {
  if (statedRun === 'beside') return false;
  return iterationSpans.length > 0 || ((statedRun ? models.length > 0 : hasCalls) && (usesTools || isLoop));
}
