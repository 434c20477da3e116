import { type Attributes, type AttributeValue, DecodeError, MAX_NESTING, NestingLimitError } from './span.ts';

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A message field. Absent and null both mean empty. */
export function readObject(value: unknown, field: string): JsonObject {
  if (isObject(value)) return value;
  if (value === undefined || value === null) return {};
  throw new DecodeError(`${field} must be an object`);
}

/** A repeated message field. */
export function readObjectList(value: unknown, field: string): JsonObject[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value) && value.every(isObject)) return value;
  throw new DecodeError(`${field} must be a list of objects`);
}

export function readString(value: unknown, field: string): string {
  if (typeof value === 'string') return value;
  if (value === undefined || value === null) return '';
  throw new DecodeError(`${field} must be a string`);
}

function readValue(input: unknown, depth: number): AttributeValue {
  const value = readObject(input, 'an attribute value');
  const string = value.stringValue ?? value.string_value;
  if (typeof string === 'string') return string;
  const number = value.intValue ?? value.doubleValue ?? value.int_value ?? value.double_value;
  if (typeof number === 'number' || typeof number === 'string') return Number(number);
  const boolean = value.boolValue ?? value.bool_value;
  if (typeof boolean === 'boolean') return boolean;
  const bytes = value.bytesValue ?? value.bytes_value;
  if (typeof bytes === 'string') return Buffer.from(bytes, 'base64');

  const list = value.arrayValue ?? value.array_value;
  const map = value.kvlistValue ?? value.kvlist_value;
  if (!list && !map) return null;
  if (depth >= MAX_NESTING) throw new NestingLimitError();
  const items = readObjectList(readObject(list || map, 'a list or map value').values, 'values');
  return list
    ? items.map((item) => readValue(item, depth + 1))
    : Object.fromEntries(items.map((item) => [readString(item.key, 'a map key'), readValue(item.value, depth + 1)]));
}

export function readAttributes(input: unknown): Attributes {
  const attributes = new Map<string, AttributeValue>();
  for (const { key, value } of readObjectList(input, 'attributes')) {
    attributes.set(readString(key, 'an attribute key'), readValue(value, 0));
  }
  return attributes;
}
