import type { Config } from '@loopledger/ledger';
import type { ObservedCaps } from '../judge/observed-caps.ts';
import { Trace } from '../judge/trace.ts';
import type { TraceUpdate } from '../model/trace-update.ts';
import type { Archive } from '../store/archive.ts';
import { decodeFacts, encodeFacts } from '../store/encoding/facts.ts';
import type { Timing } from './timing.ts';

/** What all open traces share. */
export interface TraceContext {
  config: Config;
  caps: ObservedCaps;
  archive: Archive;
  timing: Timing;
}

/** The heap size of an assembly, fitted to real traces. */
const ASSEMBLY_BYTES = { base: 5000, perSpan: 450, perEncodedByte: 3 };
/** Each concatenated string has headers of its own. */
const HEAP_BYTES_PER_ENCODED_BYTE = 1.3;

/** One trace's facts. They are kept encoded, in memory or only in the archive, and assembled on demand. */
export class TraceFacts {
  readonly #key: string;
  readonly #traceId: string;
  readonly #context: TraceContext;
  #count: number;
  #assembly: Trace | undefined;
  /** Undefined while they are only in the archive. */
  #earlier: string | undefined;
  /** Those that have arrived since the trace was last assembled. */
  #recent = '';
  #duplicateCount = 0;

  constructor(key: string, traceId: string, context: TraceContext, archivedCount: number | undefined) {
    this.#key = key;
    this.#traceId = traceId;
    this.#context = context;
    this.#count = archivedCount ?? 0;
    this.#earlier = archivedCount === undefined ? '' : undefined;
  }

  /** Includes duplicates until the trace is next assembled. */
  get count(): number {
    return this.#count;
  }

  get encoded(): string {
    return this.load() + this.#recent;
  }

  get encodedBytes(): number {
    return ((this.#earlier?.length ?? 0) + this.#recent.length) * HEAP_BYTES_PER_ENCODED_BYTE;
  }

  get isAssembled(): boolean {
    return this.#assembly !== undefined;
  }

  get assembledBytes(): number {
    const { base, perSpan, perEncodedByte } = ASSEMBLY_BYTES;
    return this.#assembly ? base + perSpan * this.#count + perEncodedByte * this.encodedBytes : 0;
  }

  add({ spanCount, encodedFacts }: Pick<TraceUpdate, 'spanCount' | 'encodedFacts'>): void {
    this.#count += spanCount;
    this.#recent += encodedFacts;
  }

  assemble(): Trace {
    if (!this.#assembly) {
      this.#assembly = new Trace(this.#traceId, this.#context.config, this.#context.caps);
      for (const fact of decodeFacts(this.load())) this.#assembly.add(fact);
    }
    const assembly = this.#assembly;
    if (this.#recent) {
      const recent = decodeFacts(this.#recent);
      const added = recent.filter((fact) => assembly.add(fact));
      this.#earlier += added.length === recent.length ? this.#recent : encodeFacts(added);
      this.#recent = '';
      this.#duplicateCount += recent.length - added.length;
    }
    this.#count = assembly.size;
    return assembly;
  }

  /** The number of duplicates found since the previous call. */
  takeDuplicateCount(): number {
    const duplicateCount = this.#duplicateCount;
    this.#duplicateCount = 0;
    return duplicateCount;
  }

  releaseAssembly(): void {
    this.#assembly = undefined;
  }

  /** Call only when the archive has all the facts. */
  unload(): void {
    this.#assembly = undefined;
    this.#earlier = undefined;
    this.#recent = '';
  }

  /** Reads the archived facts into memory. */
  load(): string {
    this.#earlier ??= this.#context.archive.readFacts(this.#key);
    return this.#earlier;
  }
}
