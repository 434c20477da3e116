import { createFact } from '../../model/create-fact.ts';
import type { LoopAttributes, ReportedTotals, ReportedVerdict, SpanFact } from '../../model/fact.ts';
import type { Resource } from '../../model/resource.ts';
import { BinaryReader, BinaryWriter } from './binary-io.ts';
import { decodeCall, decodeToolResult, encodeCall, encodeToolResult } from './calls.ts';
import { STORED_DELTA_KINDS, STORED_FINISH_KINDS, STORED_SPAN_ROLES } from './stored-orders.ts';
import { decodeTotals, encodeTotals } from './totals.ts';

// The fields that nearly every span has are written by hand, as JSON would take more time than all else that the
// server does. Any other field goes as JSON, so a new one needs no change here.
const CONTENT_FIELDS = ['dialect', 'scope', 'name', 'finish', 'stepNumber', 'prompt', 'toolCalls', 'toolResults'];
const USAGE_FIELDS = ['model', 'costUsd', 'tenant', 'conversationId', 'responseId'];
const FACT_FIELDS = new Set([
  ...USAGE_FIELDS,
  'id',
  'parent',
  'kind',
  'start',
  'end',
  'tokens',
  'resource',
  'loop',
  'call',
]);
const FACT_AND_CONTENT_FIELDS = new Set([...FACT_FIELDS, ...CONTENT_FIELDS]);
const LOOP_FIELDS = new Set(['run', 'taskClass', 'iteration', 'resultBytes', 'verdict']);
const LOOP_AND_TOTALS_FIELDS = new Set([...LOOP_FIELDS, 'totals']);
const VERDICT_FIELDS = new Set(['deltaKind', 'allowedNext']);

const HAS_RESOURCE = 1;
const NEW_RESOURCE = 2;
const HAS_LOOP = 4;
const HAS_VERDICT = 8;
const ALLOWED_NEXT = 16;
/** Only without HAS_VERDICT, and from format 2 on. Other totals are JSON. */
const HAS_TOTALS = ALLOWED_NEXT;
const HAS_CALL = 32;
const HAS_CONTENT = 64;
const HAS_USAGE = 128;

/** The previous value of each field that tends to repeat. */
class PreviousValues {
  parent: string | undefined;
  resource: Resource | undefined;
  run: string | undefined;
  taskClass: string | undefined;
  tool: string | undefined;
  dialect: string | undefined;
  scope: string | undefined;
  model: string | undefined;
  tenant: string | undefined;
  conversationId: string | undefined;
}

const writer = new BinaryWriter();

function encodeLoop(loop: LoopAttributes, previous: PreviousValues): void {
  writer.writeText(loop.run, previous.run);
  writer.writeText(loop.taskClass, previous.taskClass);
  writer.writeNumber(loop.iteration);
  writer.writeNumber(loop.resultBytes);
  previous.run = loop.run ?? previous.run;
  previous.taskClass = loop.taskClass ?? previous.taskClass;
  if (loop.verdict) {
    writer.writeEnum(loop.verdict.deltaKind, STORED_DELTA_KINDS);
    writer.writeOtherFields(loop.verdict, VERDICT_FIELDS);
  } else if (loop.totals) encodeTotals(writer, loop.totals);
  writer.writeOtherFields(loop, loop.verdict ? LOOP_FIELDS : LOOP_AND_TOTALS_FIELDS);
}

function decodeLoop(reader: BinaryReader, flags: number, previous: PreviousValues): LoopAttributes {
  const run = reader.readText(previous.run);
  const taskClass = reader.readText(previous.taskClass);
  const iteration = reader.readNumber();
  const resultBytes = reader.readNumber();
  previous.run = run ?? previous.run;
  previous.taskClass = taskClass ?? previous.taskClass;
  let verdict: ReportedVerdict | undefined;
  let totals: ReportedTotals | undefined;
  if (flags & HAS_VERDICT) {
    verdict = reader.readOtherFields({
      deltaKind: reader.readEnum(STORED_DELTA_KINDS),
      allowedNext: (flags & ALLOWED_NEXT) !== 0,
    });
  } else if (flags & HAS_TOTALS) totals = decodeTotals(reader);
  return reader.readOtherFields({ run, taskClass, iteration, resultBytes, verdict, totals });
}

/** What is read from the spans of other instrumentations. */
function encodeContent(
  { dialect, scope, name, finish, stepNumber, prompt, toolCalls, toolResults }: SpanFact,
  previous: PreviousValues,
): void {
  writer.writeText(dialect, previous.dialect);
  writer.writeText(scope, previous.scope);
  writer.writeText(name);
  writer.writeEnum(finish, STORED_FINISH_KINDS);
  writer.writeNumber(stepNumber);
  writer.writeText(prompt);
  writer.writeNumber(toolCalls?.length);
  if (toolCalls) for (const call of toolCalls) encodeCall(writer, call, previous.tool);
  writer.writeNumber(toolResults?.length);
  if (toolResults) for (const result of toolResults) encodeToolResult(writer, result);
  previous.dialect = dialect ?? previous.dialect;
  previous.scope = scope ?? previous.scope;
}

function decodeContent(fact: SpanFact, reader: BinaryReader, previous: PreviousValues): void {
  fact.dialect = reader.readText(previous.dialect);
  fact.scope = reader.readText(previous.scope);
  fact.name = reader.readText();
  fact.finish = reader.readEnum(STORED_FINISH_KINDS);
  fact.stepNumber = reader.readNumber();
  fact.prompt = reader.readText();
  fact.toolCalls = reader.readList(() => decodeCall(reader, previous.tool));
  fact.toolResults = reader.readList(decodeToolResult);
  previous.dialect = fact.dialect ?? previous.dialect;
  previous.scope = fact.scope ?? previous.scope;
}

function encodeUsage(fact: SpanFact, previous: PreviousValues): void {
  const { model, costUsd, tenant, conversationId, responseId } = fact;
  writer.writeText(model, previous.model);
  writer.writeNumber(costUsd);
  writer.writeText(tenant, previous.tenant);
  writer.writeText(conversationId, previous.conversationId);
  writer.writeText(responseId);
  updatePreviousUsage(fact, previous);
}

function decodeUsage(fact: SpanFact, reader: BinaryReader, previous: PreviousValues): void {
  fact.model = reader.readText(previous.model);
  fact.costUsd = reader.readNumber();
  fact.tenant = reader.readText(previous.tenant);
  fact.conversationId = reader.readText(previous.conversationId);
  fact.responseId = reader.readText();
  updatePreviousUsage(fact, previous);
}

function updatePreviousUsage(fact: SpanFact, previous: PreviousValues): void {
  previous.model = fact.model ?? previous.model;
  previous.tenant = fact.tenant ?? previous.tenant;
  previous.conversationId = fact.conversationId ?? previous.conversationId;
}

function getFlags(fact: SpanFact, previous: PreviousValues): number {
  const { resource, loop, call, dialect, name, finish, stepNumber } = fact;
  return (
    (resource ? HAS_RESOURCE : 0) |
    (resource && resource !== previous.resource ? NEW_RESOURCE : 0) |
    (loop ? HAS_LOOP : 0) |
    (loop?.verdict ? HAS_VERDICT : 0) |
    (loop?.verdict?.allowedNext ? ALLOWED_NEXT : 0) |
    (loop?.totals && !loop.verdict ? HAS_TOTALS : 0) |
    (call ? HAS_CALL : 0) |
    (dialect || name || finish || stepNumber ? HAS_CONTENT : 0) |
    ((fact.model ?? fact.costUsd ?? fact.tenant ?? fact.conversationId ?? fact.responseId) === undefined
      ? 0
      : HAS_USAGE)
  );
}

function encodeFact(fact: SpanFact, previous: PreviousValues): void {
  const { resource, loop, call } = fact;
  const flags = getFlags(fact, previous);
  writer.writeByte(flags);
  writer.writeText(fact.id);
  writer.writeText(fact.parent, previous.parent);
  writer.writeEnum(fact.kind, STORED_SPAN_ROLES);
  writer.writeNumber(fact.start);
  writer.writeNumber(fact.end);
  writer.writeNumber(fact.tokens);
  previous.parent = fact.parent;
  if (resource && flags & NEW_RESOURCE) {
    writer.writeText(resource.service);
    writer.writeText(resource.version);
    writer.writeText(resource.environment);
    previous.resource = resource;
  }
  if (loop) encodeLoop(loop, previous);
  if (call) {
    encodeCall(writer, call, previous.tool);
    previous.tool = call.tool;
  }
  if (flags & HAS_CONTENT) encodeContent(fact, previous);
  if (flags & HAS_USAGE) encodeUsage(fact, previous);
  writer.writeOtherFields(fact, flags & HAS_CONTENT ? FACT_AND_CONTENT_FIELDS : FACT_FIELDS);
}

function decodeResource(reader: BinaryReader, flags: number, previous: PreviousValues): Resource | undefined {
  if (flags & NEW_RESOURCE) {
    previous.resource = {
      service: reader.readText() ?? '',
      version: reader.readText() ?? '',
      environment: reader.readText() ?? '',
    };
  }
  return previous.resource;
}

function decodeFact(reader: BinaryReader, previous: PreviousValues): SpanFact {
  const flags = reader.readByte();
  const fact = createFact(
    reader.readText() ?? '',
    reader.readText(previous.parent),
    reader.readEnum(STORED_SPAN_ROLES),
    reader.readNumber() ?? 0,
    reader.readNumber() ?? 0,
  );
  fact.tokens = reader.readNumber();
  if (flags & HAS_RESOURCE) fact.resource = decodeResource(reader, flags, previous);
  if (flags & HAS_LOOP) fact.loop = decodeLoop(reader, flags, previous);
  if (flags & HAS_CALL) fact.call = decodeCall(reader, previous.tool);
  previous.parent = fact.parent;
  previous.tool = fact.call?.tool ?? previous.tool;
  if (flags & HAS_CONTENT) decodeContent(fact, reader, previous);
  if (flags & HAS_USAGE) decodeUsage(fact, reader, previous);
  return reader.readOtherFields(fact);
}

/** Two results joined are the same as the result for all their facts. */
export function encodeFacts(facts: Iterable<SpanFact>): string {
  const previous = new PreviousValues();
  for (const fact of facts) encodeFact(fact, previous);
  return writer.takeString();
}

export function decodeFacts(encoded: string): SpanFact[] {
  const reader = new BinaryReader(encoded);
  const previous = new PreviousValues();
  const facts: SpanFact[] = [];
  while (reader.hasMore) facts.push(decodeFact(reader, previous));
  return facts;
}
