import type { Digester } from '@loopledger/ledger';
import type { SpanFact } from '../model/fact.ts';
import { isObject } from '../otlp/json-attributes.ts';
import type { LogRecord } from '../otlp/log-record.ts';
import type { Attributes, AttributeValue, SpanEvent } from '../otlp/span.ts';
import type { ParsedModelSpan } from './dialect.ts';
import { DigestedResultCache } from './digested-results.ts';
import { type DigestContext, digestModel } from './evidence.ts';
import { isContentEvent, readEventInput, readEventOutput } from './gen-ai-events.ts';
import type { MessageSelector } from './messages.ts';
import { convertCodexLog } from './producers/codex.ts';
import { genAi } from './producers/gen-ai.ts';
import { createSpanReader } from './read-span.ts';
import { parseJsonAttribute } from './values.ts';

export type TraceFact = [traceId: string, fact: SpanFact];

/** Takes the log records of one export request. Records that say nothing about a run give no fact. */
export type LogReader = (logs: readonly LogRecord[]) => TraceFact[];

/** A log record holds in its body what the span event of the same name holds in its attributes. */
function readFields({ body, attributes }: LogRecord): Attributes {
  const fields = parseJsonAttribute(body);
  if (!isObject(fields) || Object.keys(fields).length === 0) return attributes;
  return new Map(Object.entries(fields) as [string, AttributeValue][]);
}

/** Decodes its body on first use, since most records repeat an earlier message and are never read. */
class LoggedEvent implements SpanEvent {
  readonly name: string;
  readonly #record: LogRecord;
  #attributes: Attributes | undefined;

  constructor(record: LogRecord) {
    this.name = record.eventName;
    this.#record = record;
  }

  get attributes(): Attributes {
    this.#attributes ??= readFields(this.#record);
    return this.#attributes;
  }
}

/** Folds the records of one model span into one fact. Each request logs its whole transcript again. */
function readSpanLogs(logs: LogRecord[], context: DigestContext): TraceFact {
  logs.sort((a, b) => a.time - b.time);
  const { traceId = '', spanId, time: start } = logs[0] as LogRecord;
  const events = logs.map((log) => new LoggedEvent(log));
  const readModel = (select: MessageSelector): ParsedModelSpan => ({
    input: readEventInput(events, select),
    output: readEventOutput(events),
  });
  const fact: SpanFact = {
    id: '',
    parent: spanId,
    kind: 'log',
    start,
    end: logs.at(-1)?.time ?? start,
    dialect: genAi.name,
  };
  const { input } = digestModel(fact, { traceId, readModel, mayBeRoot: true }, context);
  if (input?.[0]?.from === 'model') fact.hasReply = true;
  fact.id = `${spanId}-${context.digester.digestValue(JSON.stringify(fact))}`;
  return [traceId, fact];
}

function groupBySpan(logs: readonly LogRecord[]): Iterable<LogRecord[]> {
  const groups = new Map<string, LogRecord[]>();
  let group: LogRecord[] = [];
  for (const log of logs) {
    const { traceId, spanId } = log;
    // The records of a span are nearly always adjacent.
    if (group[0]?.spanId !== spanId || group[0]?.traceId !== traceId)
      group = groups.getOrInsert(`${traceId}${spanId}`, []);
    group.push(log);
  }
  return groups.values();
}

/** Content becomes keyed digests here. The same records give the same fact ids, so a retried export is a duplicate. */
export function createLogReader(digester: Digester): LogReader {
  // Never added to: a fact must not depend on which spans came before it.
  const context = { digester, digestedResults: new DigestedResultCache() };
  const readSpan = createSpanReader(digester);
  return (logs) => {
    const content = logs.filter((log) => log.traceId && log.spanId && isContentEvent(log.eventName));
    const spans = logs.flatMap((log) => convertCodexLog(log) ?? []);
    return [
      ...Array.from(groupBySpan(content), (records) => readSpanLogs(records, context)),
      ...spans.map((span): TraceFact => [span.traceId, readSpan(span)]),
    ];
  };
}
