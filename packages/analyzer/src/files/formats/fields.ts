// Readers for the values that exports write in many ways.

import { hash } from 'node:crypto';
import { parseJsonAttribute, toJsonObject } from '../../dialects/values.ts';
import { readId } from '../../otlp/json.ts';
import { type JsonObject, readAttributes } from '../../otlp/json-attributes.ts';
import { type AttributeValue, DecodeError, MAX_NESTING, NestingLimitError } from '../../otlp/span.ts';

export type AttributeMap = Map<string, AttributeValue>;

export const TRACE_ID_BYTES = 16;
export const SPAN_ID_BYTES = 8;

export const toStringOrEmpty = (value: unknown): string => (typeof value === 'string' ? value : '');

/** The value of the first of `keys` that is neither absent nor null. */
export function getField(object: JsonObject, ...keys: string[]): unknown {
  for (const key of keys) if (object[key] !== undefined && object[key] !== null) return object[key];
  return undefined;
}

/** An OpenTelemetry id keeps its value. Any other id is hashed to `bytes` bytes, so that references still match. */
export function toId(value: unknown, bytes: number): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const digits = String(value).replace(/^0x|-/g, '');
  if (/^0*$/.test(digits)) return undefined;
  return readId(digits, bytes) ?? hash('sha256', String(value)).slice(0, bytes * 2);
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.(\d+))? ?(Z|UTC|[+-]\d\d:?\d\d)?$/;
/** 1973 in microseconds. A smaller epoch time is in a coarser unit, and one 1,000 times larger in nanoseconds. */
const MIN_EPOCH_MICROSECONDS = 1e14;

/** Reads an ISO 8601 time (UTC unless it has a zone), an epoch time in any unit, or `[seconds, nanoseconds]`. */
export function toMicroseconds(value: unknown, field: string): number | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  const microseconds = Math.round(parseTime(value));
  if (microseconds >= 0 && microseconds <= Number.MAX_SAFE_INTEGER) return microseconds;
  throw new DecodeError(`${field} must be an ISO 8601 time or a time since 1970`);
}

function parseTime(value: unknown): number {
  if (Array.isArray(value)) return Number(value[0]) * 1e6 + Number(value[1]) / 1000;
  if (typeof value !== 'string' && typeof value !== 'number') return Number.NaN;
  const [, date, time, fraction = '0', zone = 'Z'] = ISO_TIME.exec(String(value)) ?? [];
  if (date) return Date.parse(`${date}T${time}${zone.replace('UTC', 'Z')}`) * 1000 + Number(`0.${fraction}`) * 1e6;
  let epochTime = Number(value);
  while (epochTime > 0 && epochTime < MIN_EPOCH_MICROSECONDS) epochTime *= 1000;
  return epochTime >= MIN_EPOCH_MICROSECONDS * 1000 ? epochTime / 1000 : epochTime;
}

/** An export may hold a JSON attribute as parsed JSON. Returns the text that the span had. */
export function toJsonText(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Attributes whose value is one JSON document, and not a prefix of further attribute names. */
const JSON_VALUED_KEY =
  /^(?:metadata|gen_ai\.(?:(?:in|out)put\.messages|tool\.call\.result))$|\.(?:value|arguments|parameters|invocation_parameters|json_schema)$/;

/** Adds `value` under `key`. Nested objects, and lists of them, become dotted keys. */
export function addAttribute(attributes: AttributeMap, key: string, value: unknown, depth = 0): void {
  if (value === undefined || value === null) return;
  if (depth >= MAX_NESTING) throw new NestingLimitError();
  if (typeof value !== 'object' || (Array.isArray(value) && value.every((item) => typeof item !== 'object'))) {
    attributes.set(key, value as AttributeValue);
  } else if (JSON_VALUED_KEY.test(key)) attributes.set(key, JSON.stringify(value));
  else for (const [name, item] of Object.entries(value)) addAttribute(attributes, `${key}.${name}`, item, depth + 1);
}

/** Returns the parsed value where `value` is the JSON text of an object or a list, as in a table's column. */
export const parseEmbeddedJson = (value: unknown): unknown => parseJsonAttribute(value) ?? value;

/** Reads an object of attributes, its JSON text, or OTLP's list of keys and values. */
export function toAttributes(input: unknown): AttributeMap {
  const source = parseEmbeddedJson(input);
  if (Array.isArray(source)) return readAttributes(source) as AttributeMap;
  const attributes: AttributeMap = new Map();
  for (const [key, value] of Object.entries(toJsonObject(source))) addAttribute(attributes, key, value);
  return attributes;
}

/** Sets the entries that have a value. */
export function setAttributes(attributes: AttributeMap, entries: Record<string, unknown>): void {
  for (const [key, value] of Object.entries(entries)) {
    if (value !== undefined && value !== null && value !== '') attributes.set(key, value as AttributeValue);
  }
}
