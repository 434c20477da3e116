import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serializeSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { JSON_TYPE, PROTOBUF, postTraces } from '../server/client.ts';

export const sendEncoded = (server, spans, encoding = 'protobuf') =>
  postTraces(server, serializeSpans(spans, encoding), encoding === 'json' ? JSON_TYPE : PROTOBUF);
export const getSortedIds = (spans) => spans.map((span) => span.spanId).sort();
export const findAttributes = (hop, span) => hop.spans.find(({ spanId }) => spanId === span.spanId)?.attributes;
export const waitForEmptyQueue = (server) =>
  server.advanceUntil(async () => (await server.metric('loopledger_forward_queue_bytes')) === 0);

export async function findFilesContaining(directory, text) {
  const names = await readdir(directory);
  const contents = await Promise.all(names.map((name) => readFile(join(directory, name))));
  return names.filter((_, index) => contents[index].includes(text));
}
