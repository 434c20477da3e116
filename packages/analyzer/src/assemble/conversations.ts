// Separates the loops under one span by the order of their calls, for loops that do not run at the same time.
import { DEFAULT_CONFIG, endsRun } from '@loopledger/ledger';
import type { SpanFact } from '../model/fact.ts';
import type { CallGroup, ModelCall } from './group.ts';
import { iterateTurns } from './turns.ts';

/** Without content, a fall in tokens starts a conversation only after they have risen over this many calls. */
const MIN_RISING_CALL_COUNT = 4;
const MIN_REPLY_MICROSECONDS = 1_000_000;

/** A model call with every span that shows it. A failed try is an exchange of its own, as its loop may have given up. */
export interface Exchange {
  model: SpanFact;
  /** The last of these has the tool spans. */
  calls: ModelCall[];
}

function listExchanges(group: CallGroup): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const { model, modelCalls, toolSpans } of iterateTurns(group)) {
    const calls = modelCalls.map((call) => ({ ...call, tools: call === modelCalls.at(-1) ? toolSpans : [] }));
    while (calls.length > 1 && calls[0]?.fact.ending)
      exchanges.push({ model: calls[0].fact, calls: calls.splice(0, 1) });
    if (model) exchanges.push({ model, calls });
  }
  return exchanges;
}

const getToolSpans = ({ calls }: Exchange): SpanFact[] => calls.at(-1)?.tools ?? [];

export const usesTools = (exchange: Exchange): boolean =>
  exchange.model.finish === 'tools' || getToolSpans(exchange).length > 0;

function isLastOfLoop(exchange: Exchange): boolean {
  const { finish, ending, toolCalls } = exchange.model;
  if (!usesTools(exchange)) return finish !== undefined && finish !== 'paused' && !ending;
  const executed = getToolSpans(exchange).flatMap(({ call }) => call ?? []);
  const calls = executed.length > 0 ? executed : (toolCalls ?? []);
  return calls.some((call) => !call.failed && (call.submits || endsRun(DEFAULT_CONFIG, call.tool)));
}

/** The request ends with a person's message, and holds no result of the previous turn. */
export const isOpening = ({ prompt, toolResults }: SpanFact): boolean => prompt !== undefined && !toolResults;

const hasFewerTokens = (a: Exchange | undefined, b: Exchange | undefined): boolean =>
  (a?.model.tokens ?? Infinity) < (b?.model.tokens ?? 0);

class Conversation {
  readonly exchanges: Exchange[] = [];
  hasOnlyRisingTokens = true;

  get last(): Exchange {
    return this.exchanges.at(-1) as Exchange;
  }

  add(exchange: Exchange): void {
    if (this.exchanges.length > 0) this.hasOnlyRisingTokens &&= hasFewerTokens(this.last, exchange);
    this.exchanges.push(exchange);
  }
}

/** A transcript that goes on growing is the same loop's, unless a person had the time to reply. */
const growsAtOnce = (answer: Exchange, next: Exchange): boolean =>
  hasFewerTokens(answer, next) && next.model.start - answer.model.end < MIN_REPLY_MICROSECONDS;

/** Without content: whether the answer that ends `earlier` was the last call of its loop. */
function followsFinalAnswer(exchange: Exchange, earlier: readonly Exchange[]): boolean {
  const [previous, answer] = [earlier.at(-2), earlier.at(-1) as Exchange];
  if (!previous) return true;
  // A call that a tool makes for itself is smaller than the loop's calls on both sides of it.
  if (hasFewerTokens(answer, previous) && hasFewerTokens(previous, exchange)) return false;
  return !growsAtOnce(answer, exchange);
}

/** Without content: whether the tokens fall back to those of a first call, and rise again from there. */
function restartsTokens(exchange: Exchange, next: Exchange | undefined, current: Conversation): boolean {
  const { exchanges, last, hasOnlyRisingTokens } = current;
  if (!hasOnlyRisingTokens || exchanges.length < MIN_RISING_CALL_COUNT || !usesTools(exchange)) return false;
  return hasFewerTokens(exchange, exchanges[1]) && hasFewerTokens(exchange, next) && hasFewerTokens(next, last);
}

class ConversationFinder {
  readonly #exchanges: readonly Exchange[];
  /** How often each prompt directly follows an answer, in a request that has not shrunk. */
  readonly #followUpCounts = new Map<string | undefined, number>();
  readonly #hasPrompts: boolean;
  /** False for a loop that writes a new prompt for each turn. */
  readonly #hasToolResults: boolean;

  constructor(exchanges: readonly Exchange[]) {
    this.#exchanges = exchanges;
    this.#hasPrompts = exchanges.some(({ model }) => model.prompt !== undefined);
    this.#hasToolResults = exchanges.some(({ model }) => model.toolResults);
    for (const [index, exchange] of exchanges.entries()) {
      const [previous, { prompt }] = [exchanges[index - 1], exchange.model];
      if (previous && !usesTools(previous) && !hasFewerTokens(exchange, previous))
        this.#followUpCounts.set(prompt, (this.#followUpCounts.get(prompt) ?? 0) + 1);
    }
  }

  find(): Exchange[][] {
    const conversations: Conversation[] = [];
    /** Those that were left with their tool calls unanswered, latest last. */
    const suspended: Conversation[] = [];
    let current: Conversation | undefined;
    for (const [index, exchange] of this.#exchanges.entries()) {
      const hasEnded = current !== undefined && isLastOfLoop(current.last);
      if (hasEnded && exchange.model.toolResults) current = suspended.pop() ?? current;
      else if (current && this.#startsConversation(current, index, hasEnded)) {
        if (!hasEnded && usesTools(current.last)) suspended.push(current);
        current = undefined;
      }
      if (!current) {
        current = new Conversation();
        conversations.push(current);
      }
      current.add(exchange);
    }
    return conversations.map(({ exchanges }) => exchanges);
  }

  #startsConversation(current: Conversation, index: number, hasEnded: boolean): boolean {
    const exchange = this.#exchanges[index] as Exchange;
    const { last, exchanges } = current;
    if (exchange.model.toolResults || exchange.model.wrapsUp) return false;
    if (hasEnded && usesTools(last)) return true;
    if (!this.#hasPrompts) {
      return hasEnded
        ? followsFinalAnswer(exchange, exchanges)
        : restartsTokens(exchange, this.#exchanges[index + 1], current);
    }
    const { prompt } = exchange.model;
    if (prompt === undefined || !this.#hasToolResults) return false;
    if (!hasEnded) return !(last.model.ending && last.model.prompt === prompt);
    // The same words after several answers, other than the task itself, are the loop's reminder to call a tool.
    const isReminder = (this.#followUpCounts.get(prompt) ?? 0) > 1 && prompt !== exchanges[0]?.model.prompt;
    return isReminder ? hasFewerTokens(exchange, last) : !growsAtOnce(last, exchange) || exchanges.length === 1;
  }
}

/** Partitions the model calls of `group`, which must not overlap in time. */
export const findConsecutiveConversations = (group: CallGroup): Exchange[][] =>
  new ConversationFinder(listExchanges(group)).find();
