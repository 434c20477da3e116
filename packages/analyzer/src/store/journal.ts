import type { DatabaseSync, StatementSync } from 'node:sqlite';
import type { TraceUpdate } from '../model/trace-update.ts';
import { BinaryReader, BinaryWriter, fromBlob } from './encoding/binary-io.ts';

const writer = new BinaryWriter();

function encodeUpdates(updates: readonly TraceUpdate[]): Buffer {
  for (const { key, spanCount, priority, encodedFacts } of updates) {
    writer.writeText(key);
    writer.writeNumber(spanCount);
    writer.writeByte(priority);
    writer.writeText(encodedFacts);
  }
  return writer.takeBytes();
}

function decodeUpdates(encoded: string): TraceUpdate[] {
  const updates: TraceUpdate[] = [];
  for (const reader = new BinaryReader(encoded); reader.hasMore;) {
    updates.push({
      key: reader.readText() ?? '',
      spanCount: reader.readNumber() ?? 0,
      priority: reader.readByte(),
      encodedFacts: reader.readText() ?? '',
    });
  }
  return updates;
}

/** What has been acknowledged, in order of arrival, until every trace in it has been written to the archive. */
export class Journal {
  #sizeBytes = 0;
  readonly #db: DatabaseSync;
  readonly #append: StatementSync;
  readonly #delete: StatementSync;
  /** The size of each entry, by its number, oldest first. */
  readonly #sizes = new Map<number, number>();

  constructor(db: DatabaseSync) {
    this.#db = db;
    this.#append = db.prepare('INSERT INTO journal (arrivals) VALUES (?)');
    this.#delete = db.prepare('DELETE FROM journal WHERE entry < ?');
  }

  get sizeBytes(): number {
    return this.#sizeBytes;
  }

  /** Returns the new entry's number. */
  append(updates: readonly TraceUpdate[]): number {
    const blob = encodeUpdates(updates);
    const entry = Number(this.#append.run(blob).lastInsertRowid);
    this.#trackEntry(entry, blob.length);
    return entry;
  }

  /** Call once, before anything is appended. */
  *replay(): Generator<[entry: number, updates: TraceUpdate[]]> {
    const next = this.#db.prepare('SELECT entry, arrivals FROM journal WHERE entry > ? ORDER BY entry LIMIT 1');
    for (let row = next.get(0); row; row = next.get(Number(row.entry))) {
      const encoded = fromBlob(row.arrivals as Uint8Array);
      this.#trackEntry(Number(row.entry), encoded.length);
      yield [Number(row.entry), decodeUpdates(encoded)];
    }
  }

  /** The oldest entry that can stay if the journal is to shrink to `maxBytes`. */
  findOldestWithin(maxBytes: number): number {
    let remaining = this.#sizeBytes;
    for (const [entry, size] of this.#sizes) {
      if (remaining <= maxBytes) return entry;
      remaining -= size;
    }
    return Number.POSITIVE_INFINITY;
  }

  deleteBefore(oldestNeeded: number): void {
    const [oldest = oldestNeeded] = this.#sizes.keys();
    if (oldest >= oldestNeeded) return;
    this.#delete.run(Math.min(oldestNeeded, Number.MAX_SAFE_INTEGER));
    for (const [entry, size] of this.#sizes) {
      if (entry >= oldestNeeded) break;
      this.#sizes.delete(entry);
      this.#sizeBytes -= size;
    }
  }

  #trackEntry(entry: number, size: number): void {
    this.#sizes.set(entry, size);
    this.#sizeBytes += size;
  }
}
