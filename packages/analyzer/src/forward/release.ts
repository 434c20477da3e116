import type { EncodedItem } from '../otlp/codec.ts';
import { getCodec } from '../otlp/codecs.ts';
import { decodeTraceRequest } from '../otlp/decode-request.ts';
import { createQueueEntries, type QueueEntry } from './queue-entries.ts';
import type { SpanAnnotator } from './span-annotator.ts';

export interface PartitionedEntries {
  released: QueueEntry[];
  retained: QueueEntry[];
}

/**
 * Partitions `entry` into spans that have a verdict, with `loop.*` attributes added, and spans that stay queued. If
 * `isForced` is true, all spans are released.
 */
export function partitionHeldSpans(entry: QueueEntry, annotator: SpanAnnotator, isForced: boolean): PartitionedEntries {
  const { encoding, body, queuedAt, heldFor } = entry;
  const annotations = decodeTraceRequest(body, encoding).spans.map((span) => annotator.annotate(span));
  const isReleased = annotations.map(({ isComplete }) => isComplete || isForced);
  const hasOnlyRunSpans = annotations.every(({ isComplete, isRunSpan }) => isComplete || isRunSpan);
  if (!isReleased.includes(true)) return { released: [], retained: [{ ...entry, hasOnlyRunSpans }] };
  if (!isReleased.includes(false) && annotations.every(({ attributes }) => attributes.length === 0)) {
    return { released: [entry], retained: [] };
  }
  const released: EncodedItem[] = [];
  const retained: EncodedItem[] = [];
  for (const [index, item] of getCodec(entry).split(body).entries()) {
    if (isReleased[index] === false) retained.push(item);
    else {
      item.derivedAttributes = annotations[index]?.attributes;
      released.push(item);
    }
  }
  return {
    released: createQueueEntries(entry, released, queuedAt),
    retained: createQueueEntries(entry, retained, queuedAt, { heldFor, hasOnlyRunSpans }),
  };
}
