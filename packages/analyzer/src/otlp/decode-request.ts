import { decodeJson } from './json.ts';
import { decodeJsonLogs } from './json-logs.ts';
import type { DecodedLogs } from './log-record.ts';
import { decodeProtobuf, decodeProtobufLogs } from './protobuf.ts';
import { OtlpRequestError } from './request-error.ts';
import type { Encoding } from './responses.ts';
import { type DecodedRequest, DecodeError, NestingLimitError } from './span.ts';

const utf8 = new TextDecoder();

const parseJson = (body: Buffer): unknown => (body.length === 0 ? {} : JSON.parse(utf8.decode(body)));

function decodeOrRefuse<Decoded>(decode: () => Decoded): Decoded {
  try {
    return decode();
  } catch (error) {
    if (error instanceof SyntaxError)
      throw new OtlpRequestError('malformed', `the body is not valid JSON: ${error.message}`);
    if (!(error instanceof DecodeError)) throw error;
    throw new OtlpRequestError('malformed', error.message, error instanceof NestingLimitError ? 'nesting' : undefined);
  }
}

/** Throws an OtlpRequestError if `body` is no trace request. */
export const decodeTraceRequest = (body: Buffer, encoding: Encoding): DecodedRequest =>
  decodeOrRefuse(() => (encoding === 'json' ? decodeJson(parseJson(body)) : decodeProtobuf(body)));

/** Throws an OtlpRequestError if `body` is no logs request. */
export const decodeLogsRequest = (body: Buffer, encoding: Encoding): DecodedLogs =>
  decodeOrRefuse(() => (encoding === 'json' ? decodeJsonLogs(parseJson(body)) : decodeProtobufLogs(body)));
