import { type Config, DEFAULT_CONFIG, type Digester, LOOP } from '@loopledger/ledger';
import type { PriceTable } from '@loopledger/ledger/budget';
import { createFact } from '../model/create-fact.ts';
import type { SpanFact, SpanRole } from '../model/fact.ts';
import type { Span } from '../otlp/span.ts';
import type { Dialect } from './dialect.ts';
import { DigestedResultCache } from './digested-results.ts';
import { type DigestContext, digestModel, digestTool } from './evidence.ts';
import { DIALECTS } from './index.ts';
import { withInferredScope } from './infer-scope.ts';
import type { MessageSelector } from './messages.ts';
import { genAi } from './producers/gen-ai.ts';
import { loopledger } from './producers/loopledger.ts';
import { ATTR_GEN_AI_AGENT_NAME, ATTR_GEN_AI_RESPONSE_ID } from './semconv.ts';
import { readLoopAttributes } from './stated.ts';
import { getErrorMessage, readFailure } from './termination.ts';
import { createPriceTable, findAttribute, setTotalUsage, setUsage } from './usage.ts';
import { toName, toText } from './values.ts';

interface ReadContext extends DigestContext {
  readonly prices: PriceTable;
}

function readToolSpan(fact: SpanFact, span: Span, dialect: Dialect, context: ReadContext): void {
  const parsed = dialect.readTool(span);
  const error = dialect.readError?.(span);
  parsed.failed ||= span.failed || error !== undefined;
  if (parsed.failed) parsed.result ??= getErrorMessage(span) ?? toText(error);
  fact.dialect = dialect.name;
  fact.name = toName(span.attributes.get(ATTR_GEN_AI_AGENT_NAME));
  fact.call = digestTool(context.digester, parsed);
  if (fact.call.result && fact.call.id) context.digestedResults.add(span.traceId, fact.call.id);
}

function readModelSpan(fact: SpanFact, span: Span, dialect: Dialect, context: ReadContext): void {
  const source = {
    traceId: span.traceId,
    readModel: (select: MessageSelector) => dialect.readModel(span, select),
    mayBeRoot: span.parentSpanId === undefined,
  };
  const { agent, node, runsTools } = digestModel(fact, source, context);
  fact.dialect = dialect.name;
  fact.scope = toName(span.scope);
  fact.name = agent;
  fact.node = node;
  if (fact.finish !== 'answer') fact.responseId = toName(span.attributes.get(ATTR_GEN_AI_RESPONSE_ID));
  if (runsTools) fact.runsTools = true;
  setUsage(fact, dialect.readUsage(span), context.prices);
}

function readContainerSpan(fact: SpanFact, span: Span, dialect: Dialect): void {
  const { name, stepNumber, maxTurns, hasFailedCall, finish, ending } = dialect.readContainer(span);
  if (fact.kind === 'step') fact.stepNumber = stepNumber;
  else fact.name = name;
  if (fact.kind !== 'step' && fact.kind !== 'part' && dialect !== loopledger) fact.scope = toName(span.scope);
  if (maxTurns) fact.maxTurns = maxTurns;
  if (hasFailedCall) fact.hasFailedCall = true;
  fact.finish = finish;
  fact.ending = ending ?? fact.ending;
}

/** The instrumentation has judged this iteration, and will say how the run ends. */
function readOwnIterationSpan(fact: SpanFact, span: Span, context: ReadContext): void {
  if (fact.kind === 'tool') {
    const { tool, id, failed } = loopledger.readTool(span);
    fact.call = { tool: tool ?? span.name, id, failed: span.failed || failed === true };
  } else setUsage(fact, loopledger.readUsage(span), context.prices);
}

function readLabels(fact: SpanFact, { attributes }: Span, dialect: Dialect): void {
  const tenant = toName(attributes.get(LOOP.tenant));
  const conversationId = toName(findAttribute(attributes, dialect.conversationKeys));
  if (tenant) fact.tenant = tenant;
  if (conversationId) fact.conversationId = conversationId;
}

function readSpan(span: Span, context: ReadContext): SpanFact {
  let dialect = genAi;
  let kind: SpanRole | undefined;
  for (dialect of DIALECTS) {
    kind = dialect.getRole(span);
    if (kind) break;
  }
  const loop = readLoopAttributes(span.attributes, kind);
  if (loop?.totals) kind = 'agent';
  kind ??= loop?.verdict ? 'step' : 'link';

  const { spanId: id, parentSpanId: parent, start, end } = span;
  if (kind === 'link') {
    // Baggage can put the task class on the application's own spans.
    const stated = loop?.taskClass ? { taskClass: loop.taskClass } : undefined;
    const link: SpanFact = { id, parent, kind, start, end, ending: readFailure(span, kind), loop: stated };
    if (!parent) readLabels(link, span, genAi);
    return link;
  }
  const fact = createFact(id, parent, kind, start, end);
  fact.ending = readFailure(span, kind, dialect.readError?.(span));
  fact.loop = loop;
  fact.resource = span.resource;
  if (span.resource.taskClass) fact.processClass = toName(span.resource.taskClass);
  // The framework refused this call, so it is no iteration.
  if (kind === 'model' && fact.ending?.budget) fact.kind = 'part';
  const isOwnIteration = dialect === loopledger && loop?.iteration && loop.run;
  if (isOwnIteration) readOwnIterationSpan(fact, span, context);
  else if (fact.kind === 'tool') readToolSpan(fact, span, dialect, context);
  else if (fact.kind === 'model') readModelSpan(fact, span, dialect, context);
  else readContainerSpan(fact, span, dialect);
  if (!loop?.run && (kind === 'agent' || kind === 'part')) setTotalUsage(fact, dialect.readUsage(span), context.prices);
  // Inside a run, labels are taken from its own span or its first turn.
  const mayLabelRun = loop?.iteration ? loop.verdict : !parent || (kind !== 'tool' && kind !== 'part');
  if (mayLabelRun) readLabels(fact, span, dialect);
  if (loop?.verdict) {
    fact.node = toName(span.attributes.get(LOOP.node)) ?? fact.node;
    if (!isOwnIteration && kind !== 'tool' && fact.kind !== 'model')
      setUsage(fact, dialect.readUsage(span), context.prices);
  }
  return fact;
}

export type SpanReader = (span: Span) => SpanFact;

/** Reduces each span to what assembly needs. Content becomes keyed digests here, and an error's text a category. */
export function createSpanReader(digester: Digester, config: Config = DEFAULT_CONFIG): SpanReader {
  const context = { digester, digestedResults: new DigestedResultCache(), prices: createPriceTable(config) };
  return (span) => readSpan(withInferredScope(span), context);
}
