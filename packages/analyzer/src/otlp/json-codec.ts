import type { Codec, DerivedAttributes, EncodedItem, EncodedScopeGroup } from './codec.ts';
import { getResourceSpans, getScope, getScopeSpans } from './json.ts';
import { type JsonObject, readObjectList } from './json-attributes.ts';
import { getLogRecords, getResourceLogs, getScopeLogs } from './json-logs.ts';

/** A repeated field: its standard name, and a getter that also knows its other spellings. */
type ListField = [name: string, get: (message: JsonObject) => unknown];

const LONG_NUMBER = /:\s*-?\d{16}/;
const preserveDigits = (_key: string, value: unknown, { source }: { source?: string }): unknown =>
  typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? JSON.rawJSON(source as string) : value;

const utf8 = new TextDecoder();

/** A number with more digits than a double keeps becomes raw JSON. A reviver is slow, so it is used only if needed. */
export function parseExactJson(bytes: Buffer): JsonObject {
  const text = utf8.decode(bytes) || '{}';
  return LONG_NUMBER.test(text) ? JSON.parse(text, preserveDigits) : JSON.parse(text);
}

const encodeJson = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

/** The JSON of `object` with one more field, a list of the JSON values in `items`. */
function withList(object: Buffer, [name]: ListField, items: Buffer[]): Buffer {
  const opening = `${object.length > 2 ? ',' : ''}"${name}":[`;
  const comma = Buffer.from(',');
  const list = items.flatMap((item, index) => (index === 0 ? [item] : [comma, item]));
  return Buffer.concat([object.subarray(0, -1), Buffer.from(opening), ...list, Buffer.from(']}')]);
}

function toAnyValue(value: DerivedAttributes[number][1]): JsonObject {
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  return Number.isSafeInteger(value) ? { intValue: String(value) } : { doubleValue: value };
}

function encodeItem({ bytes, derivedAttributes }: EncodedItem): Buffer {
  if (!derivedAttributes?.length) return bytes;
  const span = parseExactJson(bytes);
  const added = derivedAttributes.map(([key, value]) => ({ key, value: toAnyValue(value) }));
  return encodeJson({ ...span, attributes: [...readObjectList(span.attributes, 'attributes'), ...added] });
}

const readList = (message: JsonObject, [name, get]: ListField): JsonObject[] => readObjectList(get(message), name);

function createJsonCodec(resources: ListField, scopes: ListField, items: ListField): Codec {
  const encodeRequest = (entries: Buffer[]): Buffer => withList(encodeJson({}), resources, entries);
  const encodeGroup = (group: EncodedScopeGroup): Buffer =>
    withList(group[0].resource, scopes, [withList(group[0].scope, items, group.map(encodeItem))]);
  return {
    split: (body) =>
      readList(parseExactJson(body), resources).flatMap((group) => {
        const resource = encodeJson({ resource: group.resource, schemaUrl: group.schemaUrl ?? group.schema_url });
        return readList(group, scopes).flatMap((scoped): EncodedItem[] => {
          const scope = encodeJson({ scope: getScope(scoped), schemaUrl: scoped.schemaUrl ?? scoped.schema_url });
          return readList(scoped, items).map((item) => ({ resource, scope, bytes: encodeJson(item) }));
        });
      }),
    join: (groups) => encodeRequest(groups.map(encodeGroup)),
    merge: (requests) => encodeRequest(requests.map((body) => body.subarray(body.indexOf('[') + 1, -']}'.length))),
    countRejectedItems(response) {
      const { rejectedSpans, rejectedLogRecords } = (parseExactJson(response).partialSuccess ?? {}) as JsonObject;
      return Number(rejectedSpans ?? rejectedLogRecords) || 0;
    },
  };
}

export const JSON_CODECS = {
  traces: createJsonCodec(
    ['resourceSpans', getResourceSpans],
    ['scopeSpans', getScopeSpans],
    ['spans', ({ spans }) => spans],
  ),
  logs: createJsonCodec(['resourceLogs', getResourceLogs], ['scopeLogs', getScopeLogs], ['logRecords', getLogRecords]),
};
