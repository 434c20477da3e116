import type { Digester } from '@loopledger/ledger';
import type { CallFact, SpanFact, ToolResultFact, TranscriptFact } from '../model/fact.ts';
import { buildReplyKey, isUniqueCallId } from '../model/fact-keys.ts';
import type { ParsedModelSpan, ParsedToolSpan } from './dialect.ts';
import type { DigestedResultCache } from './digested-results.ts';
import {
  getAllMessages,
  getLatestExchange,
  type Message,
  type MessageSelector,
  type MessageToolCall,
} from './messages.ts';
import { readFinish } from './termination.ts';
import { toJsonObject, toText } from './values.ts';
import { findWrapUp } from './wrap-up.ts';

export interface DigestContext {
  readonly digester: Digester;
  readonly digestedResults: DigestedResultCache;
}

export interface ModelCallSource {
  traceId: string;
  readModel(select: MessageSelector): ParsedModelSpan;
  /** The call may be a trace of its own, which only its transcript links to the calls around it. */
  mayBeRoot: boolean;
}

const UNNAMED_TOOL = 'unknown';

/** What producers write in place of content that they were told to hide. */
const REDACTED = /^(__REDACTED__|<REDACTED>|\[REDACTED\]|redacted-by-litellm|\[Scrubbed due to .{1,80}\])$/i;

/**
 * An agent whose only tool runs commands or code hands in its answer through that tool: it calls `final_answer(...)`,
 * runs `submit`, or prints a marker in capitals.
 */
const SUBMISSION =
  /(^|": ?"|\n|\\n)(final_answer\(|submit("|$)|echo \\?['"]?[A-Z_]{0,40}(SUBMIT|FINAL_(OUTPUT|ANSWER)|TASK_(COMPLETE|DONE)))/;
const LONG_SUBMISSION = /^final_answer\(/m;
const MAX_SUBMISSION_LENGTH = 2000;

const isRecorded = (value: unknown): boolean =>
  value !== undefined && !(typeof value === 'string' && REDACTED.test(value));

function isSubmission(input: unknown): boolean {
  const { command, code } = toJsonObject(input);
  const text = toText(input) ?? toText(command ?? code);
  // A long text is more likely a file than a command, but a long answer begins like a short one.
  return text !== undefined && (text.length < MAX_SUBMISSION_LENGTH ? SUBMISSION : LONG_SUBMISSION).test(text);
}

function digestCall(digester: Digester, { tool, id, arguments: input }: ParsedToolSpan): CallFact {
  const call: CallFact = { tool: tool || UNNAMED_TOOL, id, failed: false, arguments: undefined, result: undefined };
  if (isRecorded(input)) call.arguments = digester.digestArguments(call.tool, input);
  if (isSubmission(input)) call.submits = true;
  return call;
}

export function digestTool(digester: Digester, parsed: ParsedToolSpan): CallFact {
  const call = digestCall(digester, parsed);
  call.failed = parsed.failed === true;
  if (isRecorded(parsed.result)) call.result = digester.digestResult(call.tool, parsed.result, call.failed);
  return call;
}

function listCalls(messages: readonly Message[]): MessageToolCall[] {
  const calls: MessageToolCall[] = [];
  for (const message of messages) for (const call of message.calls) calls.push(call);
  return calls;
}

function digestResults(traceId: string, exchange: readonly Message[], context: DigestContext): ToolResultFact[] {
  const calls = listCalls(exchange);
  const facts: ToolResultFact[] = [];
  let toolById: Map<string | undefined, string> | undefined;
  for (const { results } of exchange) {
    for (const { id, tool, value, failed } of results) {
      if (!isRecorded(value) && !id) continue;
      // Results nearly always come in the order of their calls.
      const inOrder = calls[facts.length];
      if (id && inOrder?.id !== id) toolById ??= new Map(calls.map((call) => [call.id, call.tool]));
      const name = tool ?? toolById?.get(id) ?? inOrder?.tool ?? UNNAMED_TOOL;
      const isSkipped = !isRecorded(value) || (id !== undefined && context.digestedResults.take(traceId, id));
      facts.push({ id, failed, result: isSkipped ? undefined : context.digester.digestResult(name, value, failed) });
    }
  }
  return facts;
}

function digestRequest(fact: SpanFact, traceId: string, exchange: readonly Message[], context: DigestContext): void {
  const results = digestResults(traceId, exchange, context);
  if (results.length > 0) fact.toolResults = results;
  const latest = exchange.findLast((message) => message.from !== 'other');
  const wrapUp = findWrapUp(exchange);
  if (wrapUp) fact.wrapsUp = wrapUp;
  else if (latest?.from === 'person') fact.prompt = context.digester.digestValue(latest.content);
}

/** Leaves out replies and system messages, which an application may rewrite between two calls. */
function digestMessages(digester: Digester, messages: readonly Message[]): string {
  return digester.digestValue(
    messages.flatMap(({ from, content, results }) =>
      from === 'person' ? [content] : results.map(({ value }) => value),
    ),
  );
}

function digestTranscript(
  digester: Digester,
  { input = [], lacksCallIds }: ParsedModelSpan,
  exchangeLength: number,
): TranscriptFact {
  const replyIndex = input.length - exchangeLength;
  const exchange = input.slice(replyIndex);
  const transcript: TranscriptFact = { digest: digestMessages(digester, input) };
  if (lacksCallIds) transcript.omitsCalls = true;
  if (exchange.some(({ results }) => results.length > 0)) {
    const calls = lacksCallIds ? [] : listCalls(exchange).map((call) => digestCall(digester, call));
    transcript.previousReplyKey = buildReplyKey(digestMessages(digester, input.slice(0, replyIndex)), calls);
  }
  return transcript;
}

function digestReply(fact: SpanFact, { output, finish }: ParsedModelSpan, digester: Digester): void {
  fact.finish = finish ?? readFinish(output?.at(-1)?.finishReason);
  const calls = output && listCalls(output);
  // Some producers record a reply's text and leave out its tool calls.
  if (!calls || (calls.length === 0 && fact.finish === 'tools')) return;
  fact.toolCalls = calls.map((call) => digestCall(digester, call));
  // Others say `stop` whatever the model asked for.
  if (calls.length > 0) fact.finish = 'tools';
  else fact.finish ??= 'answer';
}

/** A request that is logged apart from its reply cannot show whether that reply's ids are unique. */
function needsTranscript({ toolResults = [], toolCalls, kind }: SpanFact): boolean {
  const calls = [...toolResults, ...(toolCalls ?? [])];
  return calls.length > 0 ? calls.some(({ id }) => !isUniqueCallId(id)) : kind === 'log' && !toolCalls;
}

/** Adds to `fact` what a model call asked for, and what it was told about the previous turn. */
export function digestModel(fact: SpanFact, source: ModelCallSource, context: DigestContext): ParsedModelSpan {
  const parsed = source.readModel(getLatestExchange);
  const { input } = parsed;
  if (input) digestRequest(fact, source.traceId, input, context);
  digestReply(fact, parsed, context.digester);
  if (input && fact.toolResults && !parsed.output && !fact.finish) {
    const previousCalls = listCalls(input).map((call) => digestCall(context.digester, call));
    if (previousCalls.length > 0) fact.previousCalls = previousCalls;
  }
  if (fact.toolResults && parsed.offersTools === false) fact.withoutTools = true;
  if (input && (parsed.lacksCallIds || (source.mayBeRoot && needsTranscript(fact)))) {
    fact.transcript = digestTranscript(context.digester, source.readModel(getAllMessages), input.length);
  }
  return parsed;
}
