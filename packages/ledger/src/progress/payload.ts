import { hash } from 'node:crypto';

/** Deeper levels are not read, so no payload can exhaust the stack. */
const MAX_DEPTH = 64;
const UNTRACKED_DEPTH = 2;

const LOOKS_LIKE_JSON = /^\s*(\{\s*["}]|\[\s*([[{"\]]|-?\d[\d.e+-]*\s*[,\]]|true|false|null))/;

/** The value that a text spells in JSON, or the text. Producers record the same payload either way. */
export function parseJsonPayload(text: string): unknown {
  if (text === 'null') return null;
  const first = text.charCodeAt(0);
  const quoted = first === 34 && text.length > 1 && text.endsWith('"');
  if (!quoted && !((first === 123 || first === 91 || first <= 32) && LOOKS_LIKE_JSON.test(text))) return text;
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'string' ? parseJsonPayload(value) : value;
  } catch {
    return text;
  }
}

/** Stands for a value that cannot be read without running the app's code. */
export const OPAQUE = '[opaque]';

/** A getter is never called: it may have effects, and its caller must be the framework. */
export function readProperty(record: object, name: string): unknown {
  const descriptor = Object.getOwnPropertyDescriptor(record, name);
  return descriptor?.get ? OPAQUE : normalizeValue(descriptor?.value);
}

/** One level of any value as JSON's kinds: a primitive, an array or a record. It calls no `toJSON` of the app's. */
export function normalizeValue(value: unknown): unknown {
  if (typeof value === 'string') return parseJsonPayload(value);
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'function' || typeof value === 'symbol') return undefined;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  if (Object.getPrototypeOf(value) === Object.prototype) return value;
  if (value instanceof Error) return parseJsonPayload(String(value.message));
  if (value instanceof ArrayBuffer) return normalizeValue(new Uint8Array(value));
  // Letters only: digits would make it look like an id.
  if (ArrayBuffer.isView(value)) {
    const digest = hash('sha1', new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return digest.replace(/\d/g, (digit) => String.fromCharCode(103 + Number(digit)));
  }
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Date) return Date.prototype.toJSON.call(value);
  if (value instanceof URL) return value.href;
  return value;
}

/** Reads each object of a payload once, so that cycles end and shared parts cost no more than their size. */
export class VisitedNodes {
  #digests: Map<object, number> | undefined;

  /** The digest of a `node` that is not to be read. Otherwise undefined, and `leave` must follow. */
  enter(node: object, depth: number): number | undefined {
    // Most payloads are a few levels of records, and a cycle through those is caught further down.
    if (depth <= UNTRACKED_DEPTH) return undefined;
    if (depth > MAX_DEPTH) return 0;
    this.#digests ??= new Map();
    const digest = this.#digests.get(node);
    if (digest === undefined) this.#digests.set(node, 0);
    return digest;
  }

  /** Records and returns the `digest` of `node`. */
  leave(node: object, depth: number, digest: number): number {
    if (depth > UNTRACKED_DEPTH) this.#digests?.set(node, digest);
    return digest;
  }
}
