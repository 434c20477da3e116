import { zstdDecompressSync } from 'node:zlib';
import { isObject } from '../otlp/json-attributes.ts';
import type { LogRecord } from '../otlp/log-record.ts';
import { decodeProtobuf, decodeProtobufLogs } from '../otlp/protobuf.ts';
import { DecodeError, REJECTION_MESSAGES, type Span } from '../otlp/span.ts';
import { type DecodedRecord, decodeJsonRecord } from './formats/index.ts';
import { convertInspectOutput } from './formats/inspect-output.ts';
import { type FileRecord, MAX_RECORD_BYTES, NOT_AN_OBJECT } from './record.ts';
import { isZstd, readRecords } from './records.ts';
import { describeError, type InputError } from './sources.ts';

export interface Signals {
  spans: Span[];
  logs: LogRecord[];
}

type DecodedFileRecord = DecodedRecord & { isConsoleOutput?: boolean };

/** Errors that are deferred until the file is known not to be a console dump. Later ones are only counted. */
const MAX_DEFERRED_ERRORS = 100;

/** The record is no telemetry at all. In a console dump it is the app's own output. */
class ForeignRecordError extends DecodeError {}

/** Python writes these bare words, as for the empty cells of a data frame. */
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|\bNaN\b|-?\bInfinity\b/g;

function parseRecord(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const repaired = text.replace(STRING_OR_NON_FINITE, (token) => (token.startsWith('"') ? token : 'null'));
    if (repaired !== text) return parseRecord(repaired);
    // The parser's message may quote the text, which is content.
    const position = /at position (\d+)/.exec(describeError(error))?.[1];
    const message = `not valid JSON${position ? ` at character ${Number(position) + 1} of the record` : ''}`;
    throw /trace_?id/i.test(text) ? new DecodeError(message) : new ForeignRecordError(message);
  }
}

/** A request for logs has the same outer fields as one for traces, but none of its records is a valid span. */
function decodeBinaryRecord(bytes: Buffer): DecodedRecord {
  const traces = decodeProtobuf(bytes);
  if (traces.spans.length > 0 || traces.rejected.length === 0) return { logs: [], ...traces };
  const logs = decodeProtobufLogs(bytes);
  return logs.logs.some((log) => log.time > 0) ? { spans: [], ...logs } : { logs: [], ...traces };
}

function decodeRecord(record: FileRecord): DecodedFileRecord {
  if ('error' in record) throw new (record.error === NOT_AN_OBJECT ? ForeignRecordError : DecodeError)(record.error);
  if ('value' in record) return decodeValue(record.value, false);
  const bytes = isZstd(record.bytes)
    ? zstdDecompressSync(record.bytes, { maxOutputLength: MAX_RECORD_BYTES })
    : record.bytes;
  if (bytes.toString('latin1', 0, 1) !== '{') return decodeBinaryRecord(bytes);
  const { isInspectOutput = false } = record;
  const text = bytes.toString();
  return decodeValue(parseRecord(isInspectOutput ? convertInspectOutput(text) : text), isInspectOutput);
}

function decodeValue(value: unknown, isInspectOutput: boolean): DecodedFileRecord {
  const decoded = decodeJsonRecord(value);
  if (!decoded) {
    throw new ForeignRecordError(
      "not a trace export: expected OTLP, an SDK's console output, or JSON from Jaeger, Tempo, Langfuse, LangSmith or Phoenix",
    );
  }
  const isPythonSpan = isObject(value) && 'context' in value && 'resource' in value;
  return { ...decoded, isConsoleOutput: isInspectOutput || isPythonSpan };
}

/** The spans and log records of each record in a file. A record that cannot be read is reported and skipped. */
export async function* readSignals(
  file: string,
  chunks: AsyncIterable<Buffer>,
  report: (error: InputError) => void,
): AsyncGenerator<Signals> {
  const toInputError = ({ line, number }: FileRecord, message: string): InputError => ({
    file,
    line,
    message: number ? `record ${number}: ${message}` : message,
  });
  const deferredErrors: InputError[] = [];
  let foreignRecordCount = 0;
  let isConsoleDump = false;

  function readRecord(record: FileRecord): Signals {
    try {
      const { spans, logs, rejected, isConsoleOutput = false } = decodeRecord(record);
      isConsoleDump ||= isConsoleOutput;
      for (const [cause, { length }] of Map.groupBy(rejected, (cause) => cause)) {
        report(toInputError(record, `${length} of its spans left out: ${REJECTION_MESSAGES[cause]}`));
      }
      return { spans, logs };
    } catch (cause) {
      const error = toInputError(record, describeError(cause));
      if (!(cause instanceof ForeignRecordError)) report(error);
      else if (++foreignRecordCount <= MAX_DEFERRED_ERRORS) deferredErrors.push(error);
      return { spans: [], logs: [] };
    }
  }

  try {
    for await (const record of readRecords(chunks)) yield readRecord(record);
  } catch (error) {
    report({ file, message: describeError(error) });
  }
  if (isConsoleDump) return;
  for (const error of deferredErrors) report(error);
  if (foreignRecordCount > MAX_DEFERRED_ERRORS) {
    report({ file, message: `${foreignRecordCount - MAX_DEFERRED_ERRORS} more records are not trace exports` });
  }
}
