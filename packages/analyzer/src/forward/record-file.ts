import { randomBytes } from 'node:crypto';
import {
  closeSync,
  constants,
  fdatasyncSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readSync,
  writevSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { ExtentAllocator } from './extent-allocator.ts';

/** Records start at multiples of this. The first unit holds MAGIC, the format version and the marker. */
const UNIT_BYTES = 256;
const MAGIC = Buffer.from('loopledger queue');
const FORMAT_VERSION = 2;
/** Random for each file, so that no record's content can look like the start of a record. */
const MARKER_BYTES = 8;
/** A record is the marker, the length and the CRC-32 of its content, the content, and zeros up to the next unit. */
const PREFIX_BYTES = MARKER_BYTES + 8;
const ZEROS = Buffer.alloc(2 ** 18);
const SPARE_UNITS = (16 * 2 ** 20) / UNIT_BYTES;
const PEAK_DECAY = 0.98;

export interface RecordLocation {
  firstUnit: number;
  contentBytes: number;
}

const countUnits = (contentBytes: number): number => Math.ceil((PREFIX_BYTES + contentBytes) / UNIT_BYTES);
const sumBytes = (parts: readonly Buffer[]): number => parts.reduce((sum, part) => sum + part.length, 0);

function writeFully(file: number, parts: Buffer[], offset: number): void {
  const writtenBytes = writevSync(file, parts, offset);
  // A full disk first gives a short write, and then an error.
  if (writtenBytes < sumBytes(parts))
    writeFully(file, [Buffer.concat(parts).subarray(writtenBytes)], offset + writtenBytes);
}

export function writeZeros(file: number, start: number, end: number): void {
  for (let offset = start; offset < end; offset += ZEROS.length)
    writeFully(file, [ZEROS.subarray(0, end - offset)], offset);
}

/** Makes the creation or renaming of `path` durable. */
export function syncParentDirectory(path: string): void {
  // Windows cannot open a directory.
  if (process.platform === 'win32') return;
  const directory = openSync(dirname(path), 'r');
  try {
    fsyncSync(directory);
  } finally {
    closeSync(directory);
  }
}

/**
 * Checksummed records that are written once and overwritten with zeros once. There is no index or journal on disk:
 * `recover` finds the records by their marker, and erases any that a crash left incomplete.
 */
export class RecordFile {
  readonly #file: number;
  readonly #marker: Buffer;
  readonly #allocator = new ExtentAllocator();
  /** Follows the units in use up at once, and down by PEAK_DECAY at each `shrink`. */
  #recentPeakUnits = 0;
  #hasUnsyncedErasures = false;

  constructor(path: string) {
    this.#file = openSync(path, constants.O_RDWR | constants.O_CREAT, 0o600);
    const header = this.#readBytes(0, UNIT_BYTES);
    const markerOffset = MAGIC.length + 4;
    if (header.every((byte) => byte === 0)) {
      header.writeUInt32LE(FORMAT_VERSION, MAGIC.copy(header));
      randomBytes(MARKER_BYTES).copy(header, markerOffset);
      writeFully(this.#file, [header], 0);
      fdatasyncSync(this.#file);
      syncParentDirectory(path);
    }
    const version = header.subarray(0, MAGIC.length).equals(MAGIC) ? header.readUInt32LE(MAGIC.length) : undefined;
    if (version !== FORMAT_VERSION) {
      this.close();
      throw new Error(
        version ? `${path} has format ${version}: it needs a newer loopledger` : `${path} is not a forward queue`,
      );
    }
    this.#marker = header.subarray(markerOffset, markerOffset + MARKER_BYTES);
    this.#allocator.reserve(0, 1);
  }

  /** Yields the stored records. Consume it once, before any other call. */
  *recover(): Generator<[RecordLocation, content: Buffer]> {
    const fileBytes = fstatSync(this.#file).size;
    for (let offset = UNIT_BYTES; offset < fileBytes;) {
      const prefix = this.#readBytes(offset, PREFIX_BYTES);
      const location = { firstUnit: offset / UNIT_BYTES, contentBytes: prefix.readUInt32LE(MARKER_BYTES) };
      const isInFile = offset + PREFIX_BYTES + location.contentBytes <= fileBytes;
      const content = isInFile && prefix.indexOf(this.#marker) === 0 ? this.read(location) : undefined;
      if (content && crc32(content) === prefix.readUInt32LE(MARKER_BYTES + 4)) {
        this.#allocator.reserve(location.firstUnit, countUnits(content.length));
        yield [location, content];
        offset += countUnits(content.length) * UNIT_BYTES;
      } else offset = this.#eraseToNextMarker(offset, fileBytes);
    }
  }

  /** Returns when the records, each given in parts, are synced. If it throws, none of them is stored. */
  append(records: readonly Buffer[][]): RecordLocation[] {
    const locations: RecordLocation[] = [];
    const writes: { firstUnit: number; parts: Buffer[] }[] = [];
    let nextUnit = 0;
    this.#allocator.rewindIfSparse();
    for (const parts of records) {
      const contentBytes = sumBytes(parts);
      const unitCount = countUnits(contentBytes);
      const firstUnit = this.#allocator.allocate(unitCount);
      const prefix = Buffer.allocUnsafe(PREFIX_BYTES);
      prefix.set(this.#marker);
      prefix.writeUInt32LE(contentBytes, MARKER_BYTES);
      prefix.writeUInt32LE(
        parts.reduce((checksum, part) => (part.length > 0 ? crc32(part, checksum) : checksum), 0),
        MARKER_BYTES + 4,
      );
      if (firstUnit !== nextUnit) writes.push({ firstUnit, parts: [] });
      writes
        .at(-1)
        ?.parts.push(prefix, ...parts, ZEROS.subarray(0, unitCount * UNIT_BYTES - PREFIX_BYTES - contentBytes));
      nextUnit = firstUnit + unitCount;
      locations.push({ firstUnit, contentBytes });
    }
    try {
      for (const { firstUnit, parts } of writes) writeFully(this.#file, parts, firstUnit * UNIT_BYTES);
      this.#sync();
    } catch (error) {
      this.#discard(locations);
      throw error;
    }
    return locations;
  }

  /** The record's content from byte `start` on. */
  read({ firstUnit, contentBytes }: RecordLocation, start = 0): Buffer {
    return this.#readBytes(firstUnit * UNIT_BYTES + PREFIX_BYTES + start, contentBytes - start);
  }

  /** Not synced until the next `append` or `shrink`: a power failure before that may restore the records. */
  erase(locations: readonly RecordLocation[]): void {
    this.#hasUnsyncedErasures ||= locations.length > 0;
    this.#overwrite(locations, Infinity);
    this.#free(locations);
  }

  /** Syncs the erasures, and frees disk space if most of the file has been unused for a while. */
  shrink(): void {
    if (this.#hasUnsyncedErasures) this.#sync();
    const { usedCount, length } = this.#allocator;
    this.#recentPeakUnits = Math.max(usedCount, this.#recentPeakUnits * PEAK_DECAY);
    if (length - usedCount <= SPARE_UNITS + this.#recentPeakUnits * 4 || !this.#allocator.trim()) return;
    ftruncateSync(this.#file, this.#allocator.length * UNIT_BYTES);
  }

  close(): void {
    closeSync(this.#file);
  }

  #sync(): void {
    fdatasyncSync(this.#file);
    this.#hasUnsyncedErasures = false;
  }

  /** Bytes past the end of the file read as zeros. */
  #readBytes(offset: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    const readBytes = readSync(this.#file, bytes, 0, length, offset);
    return readBytes < length ? bytes.fill(0, readBytes) : bytes;
  }

  /** Erases from the unit at `start` to the next that begins with the marker, or by one chunk. Returns where it stopped. */
  #eraseToNextMarker(start: number, fileBytes: number): number {
    const chunk = this.#readBytes(start, Math.min(ZEROS.length / 4, fileBytes - start));
    let end = chunk.indexOf(this.#marker, 1);
    while (end > 0 && end % UNIT_BYTES !== 0) end = chunk.indexOf(this.#marker, end + 1);
    if (end < 0) end = chunk.length;
    if (chunk.compare(ZEROS, 0, end, 0, end) !== 0) writeZeros(this.#file, start, start + end);
    return start + end;
  }

  #overwrite(locations: readonly RecordLocation[], fileBytes: number): void {
    let [start, end] = [0, 0];
    const flush = () => writeZeros(this.#file, start * UNIT_BYTES, Math.min(end * UNIT_BYTES, fileBytes));
    for (const { firstUnit, contentBytes } of locations.toSorted((a, b) => a.firstUnit - b.firstUnit)) {
      if (firstUnit !== end) {
        flush();
        start = firstUnit;
      }
      end = firstUnit + countUnits(contentBytes);
    }
    flush();
  }

  #free(locations: readonly RecordLocation[]): void {
    for (const { firstUnit, contentBytes } of locations) this.#allocator.free(firstUnit, countUnits(contentBytes));
  }

  /** Removes what a failed `append` may have written. */
  #discard(locations: readonly RecordLocation[]): void {
    this.#free(locations);
    try {
      this.#overwrite(locations, fstatSync(this.#file).size);
    } catch {
      // The caller reports the first error. A record that stays whole is at worst sent twice.
    }
  }
}
