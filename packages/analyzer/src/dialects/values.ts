import { isObject, type JsonObject } from '../otlp/json-attributes.ts';
import type { Span } from '../otlp/span.ts';

const MAX_NAME_LENGTH = 256;

export const toText = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

/** A text that will be kept. A long one is cut, and copied so that it does not pin the whole. */
export function toName(value: unknown): string | undefined {
  const text = typeof value === 'number' ? String(value) : toText(value);
  return text && text.length > MAX_NAME_LENGTH ? Buffer.from(text.slice(0, MAX_NAME_LENGTH)).toString() : text;
}

/** Some exporters write every number as text. */
export function toAmount(value: unknown): number | undefined {
  const amount = typeof value === 'string' && value ? Number(value) : value;
  return typeof amount === 'number' && amount >= 0 && amount <= Number.MAX_SAFE_INTEGER ? amount : undefined;
}

export function toCount(value: unknown): number | undefined {
  const amount = toAmount(value);
  return Number.isInteger(amount) ? amount : undefined;
}

export function toBoolean(value: unknown): boolean | undefined {
  if (value === true || value === 'true') return true;
  return value === false || value === 'false' ? false : undefined;
}

/** Structured attributes come as values or as JSON text. Gives undefined for text that is cut off or not JSON. */
export function parseJsonAttribute(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (!/^\s*[[{]/.test(value)) return undefined;
  try {
    return JSON.parse(value);
  } catch {
    return undefined;
  }
}

const EMPTY: JsonObject = Object.freeze({});

export const toJsonObject = (value: unknown): JsonObject => (isObject(value) ? value : EMPTY);

export const getEventAttribute = (span: Span, event: string, key: string): unknown =>
  span.events.findLast(({ name }) => name === event)?.attributes.get(key);
