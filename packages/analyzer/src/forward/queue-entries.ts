import { freeBuffer } from '../common/buffers.ts';
import type { EncodedItem, RequestFormat } from '../otlp/codec.ts';
import { getCodec, joinItems } from '../otlp/codecs.ts';

/** Well under the 4 MiB that a later gRPC hop accepts. */
export const MAX_REQUEST_BYTES = 2 * 2 ** 20;
const BYTES_PER_ATTRIBUTE = 50;

export interface ExportRequest extends RequestFormat {
  body: Buffer;
  /** Spans or log records. */
  itemCount: number;
}

/** An export request that waits to be forwarded. */
export interface QueueEntry extends ExportRequest {
  /** The id of the one trace whose spans it holds back. Absent if they are ready to be sent. */
  heldFor?: string;
  /** When its items were acknowledged, in epoch milliseconds. */
  queuedAt: number;
  /** Each of its spans has `loop.run.id`, so it is released as it is. */
  isAnnotated?: boolean;
  /** Each of its spans is a run's own, so none is released before a run of the trace has finished. Not stored. */
  hasOnlyRunSpans?: boolean;
}

/** As few groups as MAX_REQUEST_BYTES allows. A larger item is a group by itself. */
function groupBySize<Item>(items: readonly Item[], getBytes: (item: Item) => number): Item[][] {
  const groups: Item[][] = [];
  let groupBytes = Infinity;
  for (const item of items) {
    groupBytes += getBytes(item);
    if (groupBytes > MAX_REQUEST_BYTES) {
      groups.push([]);
      groupBytes = getBytes(item);
    }
    groups.at(-1)?.push(item);
  }
  return groups;
}

const estimateBytes = ({ bytes, derivedAttributes }: EncodedItem): number =>
  bytes.length + (derivedAttributes?.length ?? 0) * BYTES_PER_ATTRIBUTE;

export function createQueueEntries(
  format: RequestFormat,
  items: readonly EncodedItem[],
  queuedAt: number,
  { heldFor, isAnnotated, hasOnlyRunSpans }: Pick<QueueEntry, 'heldFor' | 'isAnnotated' | 'hasOnlyRunSpans'> = {},
): QueueEntry[] {
  const { signal, encoding } = format;
  return groupBySize(items, estimateBytes).map((group) => {
    const body = joinItems(format, group);
    return { signal, encoding, body, itemCount: group.length, queuedAt, heldFor, isAnnotated, hasOnlyRunSpans };
  });
}

export function mergeQueueEntries(entries: readonly QueueEntry[]): ExportRequest[] {
  const entriesByFormat = Map.groupBy(entries, ({ signal, encoding }) => signal + encoding);
  return [...entriesByFormat.values()].flatMap((sameFormat) => {
    const { signal, encoding } = sameFormat[0] as QueueEntry;
    return groupBySize(sameFormat, ({ body }) => body.length).map((group) => ({
      signal,
      encoding,
      body: getCodec({ signal, encoding }).merge(group.map(({ body }) => body)),
      itemCount: group.reduce((sum, { itemCount }) => sum + itemCount, 0),
    }));
  });
}

export function freeBodies(requests: readonly ExportRequest[]): void {
  for (const { body } of requests) freeBuffer(body);
}
