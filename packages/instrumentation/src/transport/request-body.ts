import { hashRange } from '@loopledger/ledger';
import type { Request, WireFormat } from '../formats/api.ts';
import { findDelimiter, skipWhitespace } from './json-scanner.ts';
import type { Route } from './routes.ts';

const POSITION_SAMPLE_LENGTH = 256;
const MAX_ENVELOPE_COUNT = 8;
const MAX_ENVELOPE_LENGTH = 512 * 1024;

/** A model request's JSON body. */
export interface RequestBody {
  text: string;
  request: Request;
  /** Identifies the transcript up to the model's previous turn. It equals `endPosition` of that turn's request. */
  turnPosition: number | undefined;
  endPosition: number | undefined;
}

interface PartialParse extends Pick<RequestBody, 'turnPosition' | 'endPosition'> {
  params: Record<string, unknown>;
}

/** An array element, between the delimiters at `start` and `end`. */
interface Element {
  start: number;
  end: number;
  value: unknown;
}

/** Only a transcript's items have these keys; tool definitions and system blocks do not. */
const isTranscriptItem = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && ('role' in value || 'parts' in value || 'call_id' in value);

/** The offset of the `[` of the top-level member `key`, or -1. */
function findArrayStart(text: string, key: string): number {
  const quotedKey = `"${key}"`;
  for (let offset = text.indexOf('{'); offset !== -1; offset = findDelimiter(text, offset + 1, 1)) {
    const keyOffset = skipWhitespace(text, offset + 1, 1);
    if (!text.startsWith(quotedKey, keyOffset)) continue;
    const valueOffset = skipWhitespace(text, text.indexOf(':', keyOffset) + 1, 1);
    return text[valueOffset] === '[' ? valueOffset : -1;
  }
  return -1;
}

/** Parses the array element that ends before the delimiter at `end`. */
function parseElementBefore(text: string, end: number): Element {
  const start = findDelimiter(text, end - 1, -1);
  const element = text.slice(start + 1, end).trim();
  return { start, end, value: element ? JSON.parse(element) : undefined };
}

/** Searches the top-level members backwards for the array that ends with a transcript item. */
function findLastItem(text: string, arrayStart: number): Element | undefined {
  for (let offset = text.lastIndexOf('}'); offset > arrayStart; offset = findDelimiter(text, offset - 1, -1)) {
    const end = skipWhitespace(text, offset - 1, -1);
    const element = text[end] === ']' ? parseElementBefore(text, end) : undefined;
    if (element && isTranscriptItem(element.value)) return element;
  }
  return undefined;
}

/** The members of a request other than its transcript: the model, the tools and often the system prompt. */
interface Envelope {
  /** The text up to and including the transcript's `[`, and the text from its `]`. */
  head: string;
  tail: string;
  format: WireFormat;
  params: Record<string, unknown>;
}

/** Most recently parsed first. The requests of a loop, and of other runs of its agent, repeat their envelope. */
const envelopes: Envelope[] = [];

function findCachedEnvelope(text: string, format: WireFormat): Envelope | undefined {
  // `startsWith` and `endsWith` compare one character at a time.
  return envelopes.find(
    (envelope) =>
      envelope.format === format &&
      text.length >= envelope.head.length + envelope.tail.length &&
      text.slice(0, envelope.head.length) === envelope.head &&
      text.slice(-envelope.tail.length) === envelope.tail,
  );
}

function splitBody(text: string, format: WireFormat): { envelope: Envelope; lastItem: Element } | undefined {
  const cached = findCachedEnvelope(text, format);
  const cachedItem = cached && parseElementBefore(text, text.length - cached.tail.length);
  if (cached && cachedItem && isTranscriptItem(cachedItem.value)) return { envelope: cached, lastItem: cachedItem };
  const arrayStart = findArrayStart(text, format.transcriptKey);
  const lastItem = arrayStart === -1 ? undefined : findLastItem(text, arrayStart);
  if (!lastItem) return undefined;
  // Parsing flattens this into a copy, so its slices do not retain `text`.
  const json = text.slice(0, arrayStart + 1) + text.slice(lastItem.end);
  const params = JSON.parse(json);
  const envelope = { head: json.slice(0, arrayStart + 1), tail: json.slice(arrayStart + 1), format, params };
  if (json.length <= MAX_ENVELOPE_LENGTH && envelopes.unshift(envelope) > MAX_ENVELOPE_COUNT) envelopes.pop();
  return { envelope, lastItem };
}

/** Identifies the transcript that starts at `arrayStart` and ends before `delimiter`. */
function getPosition(text: string, arrayStart: number, delimiter: number): number {
  const end = skipWhitespace(text, delimiter - 1, -1) + 1;
  const sampleHash = hashRange(0, text, Math.max(arrayStart, end - POSITION_SAMPLE_LENGTH), end) >>> 0;
  return ((end - arrayStart) % 2 ** 21) * 2 ** 32 + sampleHash;
}

/** Parses `text` without the transcript's items before the model's last turn, so the cost does not grow with the run. */
function parseLastTurn(text: string, format: WireFormat): PartialParse | undefined {
  const parts = splitBody(text, format);
  if (!parts) return undefined;
  const { envelope, lastItem } = parts;
  const items = [lastItem.value];
  let turnStart = lastItem.start;
  let isInTurn = format.isFromModel(lastItem.value);
  while (text[turnStart] === ',' && (!isInTurn || format.hasMultiItemTurns)) {
    const { start, value } = parseElementBefore(text, turnStart);
    if (format.isFromModel(value)) isInTurn = true;
    else if (isInTurn) break;
    items.push(value);
    turnStart = start;
  }
  const params = { ...envelope.params };
  params[format.transcriptKey] = items.reverse();
  const arrayStart = envelope.head.length - 1;
  const turnPosition = getPosition(text, arrayStart, turnStart);
  return { params, turnPosition, endPosition: getPosition(text, arrayStart, lastItem.end) };
}

/** Undefined if `text` is not a request in the route's format. */
export function parseRequestBody(text: string, { format, model }: Route): RequestBody | undefined {
  try {
    const partial = parseLastTurn(text, format);
    const params = partial?.params ?? JSON.parse(text);
    if (!format.isRequest(params)) return undefined;
    const request = format.readRequest(params);
    request.model ??= model;
    return { text, request, turnPosition: partial?.turnPosition, endPosition: partial?.endPosition };
  } catch {
    // The server reports a malformed request to the app.
    return undefined;
  }
}
