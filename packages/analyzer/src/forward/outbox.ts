import { join } from 'node:path';
import type { QueueEntry } from './queue-entries.ts';
import { RecordFile, type RecordLocation } from './record-file.ts';
import { convertSqliteQueue } from './sqlite-queue.ts';

const FILE_NAME = 'outbox.db';

/** A record is these fields at these offsets, and then the body. `heldFor` is a trace id of 16 bytes. */
const OFFSETS = { id: 0, queuedAt: 8, itemCount: 16, flags: 20, heldFor: 21, body: 37 };
const FLAGS = { isLogs: 1, isJson: 2, isHeld: 4, isAnnotated: 8 };

/** An entry without its body. */
export interface QueueEntryMetadata extends Omit<QueueEntry, 'body'>, RecordLocation {
  /** Rises with each entry. */
  id: number;
  sizeBytes: number;
}

function encodeRecord(id: number, entry: QueueEntry): Buffer[] {
  const { heldFor } = entry;
  const header = Buffer.allocUnsafe(OFFSETS.body);
  header.writeDoubleLE(id, OFFSETS.id);
  header.writeDoubleLE(entry.queuedAt, OFFSETS.queuedAt);
  header.writeUInt32LE(entry.itemCount, OFFSETS.itemCount);
  header[OFFSETS.flags] =
    (entry.signal === 'logs' ? FLAGS.isLogs : 0) |
    (entry.encoding === 'json' ? FLAGS.isJson : 0) |
    (heldFor === undefined ? 0 : FLAGS.isHeld) |
    (entry.isAnnotated ? FLAGS.isAnnotated : 0);
  if (heldFor === undefined) header.fill(0, OFFSETS.heldFor);
  else header.write(heldFor, OFFSETS.heldFor, 'hex');
  return [header, entry.body];
}

function decodeRecord(content: Buffer): QueueEntry & { id: number } {
  const flags = content.readUInt8(OFFSETS.flags);
  return {
    id: content.readDoubleLE(OFFSETS.id),
    queuedAt: content.readDoubleLE(OFFSETS.queuedAt),
    itemCount: content.readUInt32LE(OFFSETS.itemCount),
    signal: flags & FLAGS.isLogs ? 'logs' : 'traces',
    encoding: flags & FLAGS.isJson ? 'json' : 'protobuf',
    heldFor: flags & FLAGS.isHeld ? content.toString('hex', OFFSETS.heldFor, OFFSETS.body) : undefined,
    isAnnotated: (flags & FLAGS.isAnnotated) !== 0,
    body: content.subarray(OFFSETS.body),
  };
}

function toMetadata(id: number, entry: QueueEntry, { firstUnit, contentBytes }: RecordLocation): QueueEntryMetadata {
  const { signal, encoding, itemCount, queuedAt, heldFor, isAnnotated, hasOnlyRunSpans } = entry;
  const sizeBytes = entry.body.length;
  return {
    id,
    signal,
    encoding,
    itemCount,
    queuedAt,
    heldFor,
    isAnnotated,
    hasOnlyRunSpans,
    sizeBytes,
    firstUnit,
    contentBytes,
  };
}

function writeQueue(path: string, batches: Iterable<QueueEntry[]>): void {
  const file = new RecordFile(path);
  let id = 0;
  try {
    for (const entries of batches) file.append(entries.map((entry) => encodeRecord(++id, entry)));
  } finally {
    file.close();
  }
}

/**
 * Spans and logs that were acknowledged and are not yet forwarded. They hold content, so they have a file of their
 * own, in which whatever is deleted is overwritten.
 */
export class Outbox {
  /** By trace id, the longest held first. */
  readonly held = new Map<string, QueueEntryMetadata[]>();
  /** The oldest first. */
  readonly ready = new Set<QueueEntryMetadata>();
  readonly #file: RecordFile;
  #lastId = 0;
  #sizeBytes = 0;

  constructor(directory: string) {
    const path = join(directory, FILE_NAME);
    convertSqliteQueue(path, writeQueue);
    this.#file = new RecordFile(path);
    const recovered = Array.from(this.#file.recover(), ([location, content]) => {
      const entry = decodeRecord(content);
      return toMetadata(entry.id, entry, location);
    });
    for (const metadata of recovered.sort((a, b) => a.id - b.id)) this.#addToIndex(metadata);
    this.#lastId = recovered.at(-1)?.id ?? 0;
  }

  get sizeBytes(): number {
    return this.#sizeBytes;
  }

  read(metadata: QueueEntryMetadata): QueueEntry {
    const { signal, encoding, itemCount, queuedAt, heldFor } = metadata;
    return { signal, encoding, itemCount, queuedAt, heldFor, body: this.#file.read(metadata, OFFSETS.body) };
  }

  /** Returns when `entries` are synced. If it throws, none of them is stored. */
  add(entries: readonly QueueEntry[]): QueueEntryMetadata[] {
    if (entries.length === 0) return [];
    const firstId = this.#lastId + 1;
    this.#lastId += entries.length;
    try {
      const locations = this.#file.append(entries.map((entry, index) => encodeRecord(firstId + index, entry)));
      const added = entries.map((entry, index) =>
        toMetadata(firstId + index, entry, locations[index] as RecordLocation),
      );
      for (const metadata of added) this.#addToIndex(metadata);
      return added;
    } catch (cause) {
      throw new Error(`cannot queue spans for the next hop: ${(cause as Error).message}`, { cause });
    }
  }

  /** May be called again with the same `entries` if it throws. */
  remove(entries: readonly QueueEntryMetadata[]): void {
    this.#file.erase(entries);
    for (const metadata of entries) this.#removeFromIndex(metadata);
  }

  shrink(): void {
    this.#file.shrink();
  }

  close(): void {
    this.#file.close();
  }

  #addToIndex(metadata: QueueEntryMetadata): void {
    this.#sizeBytes += metadata.sizeBytes;
    if (metadata.heldFor === undefined) this.ready.add(metadata);
    else this.held.getOrInsertComputed(metadata.heldFor, () => []).push(metadata);
  }

  #removeFromIndex(metadata: QueueEntryMetadata): void {
    const { heldFor } = metadata;
    this.#sizeBytes -= metadata.sizeBytes;
    if (heldFor === undefined) {
      this.ready.delete(metadata);
      return;
    }
    const entries = this.held.get(heldFor) ?? [];
    entries.splice(entries.indexOf(metadata), 1);
    if (entries.length === 0) this.held.delete(heldFor);
  }
}
