import type { Attributes } from '../otlp/span.ts';
import { type Message, type MessageSelector, readMessage } from './messages.ts';

const MAX_CACHED_INDEX = 128;

export const buildPrefixedKeys = <Name extends string>(prefix: string, names: readonly Name[]): Record<Name, string> =>
  Object.fromEntries(names.map((name) => [name, prefix + name])) as Record<Name, string>;

/** Keeps the attribute keys of each numbered item, as building and hashing a key takes longer than finding it. */
export function cacheKeysByIndex<Keys>(createKeys: (index: number) => Keys): (index: number) => Keys {
  const cache: Keys[] = [];
  return (index) => {
    if (!(index >= 0 && index < MAX_CACHED_INDEX)) return createKeys(index);
    cache[index] ??= createKeys(index);
    return cache[index];
  };
}

/** Collects items 0, 1, 2 and so on, until one is missing. */
export function collectIndexedItems<Item>(readItem: (index: number) => Item | undefined): Item[] {
  const items: Item[] = [];
  for (let item = readItem(0); item !== undefined; item = readItem(items.length)) items.push(item);
  return items;
}

/** Takes the prefix of one message's attributes. Gives what rebuilds that message, in OpenAI's shape. */
export type MessageReaderFactory = (prefix: string) => (attributes: Attributes) => unknown;

/** Messages that are spread over numbered attributes, under a prefix such as `llm.input_messages.`. */
export class FlatMessages {
  readonly #prefix: string;
  readonly #getReader: (index: number) => ReturnType<MessageReaderFactory>;
  /** Spans with the same keys may share one list of them. */
  readonly #indexesByKeys = new WeakMap<object, number[]>();

  constructor(prefix: string, createMessageReader: MessageReaderFactory) {
    this.#prefix = prefix;
    this.#getReader = cacheKeysByIndex((index) => createMessageReader(`${prefix}${index}.`));
  }

  readAll(attributes: Attributes): Message[] | undefined {
    const indexes = this.#listIndexes(attributes);
    return indexes.length > 0 ? indexes.map((index) => readMessage(this.#getReader(index)(attributes))) : undefined;
  }

  readSelected(attributes: Attributes, select: MessageSelector): Message[] | undefined {
    return select(this.#iterateReversed(attributes));
  }

  *#iterateReversed(attributes: Attributes): Generator<unknown> {
    for (const index of this.#listIndexes(attributes).toReversed()) yield this.#getReader(index)(attributes);
  }

  /** Ascending. A full span may have lost the first or last. */
  #listIndexes(attributes: Attributes): number[] {
    const keys = attributes.keys();
    const known = this.#indexesByKeys.get(keys);
    if (known) return known;
    const found = new Set<number>();
    for (const key of keys) {
      if (!key.endsWith('.role') || !key.startsWith(this.#prefix)) continue;
      found.add(Number.parseInt(key.slice(this.#prefix.length), 10));
    }
    const indexes = [...found].sort((a, b) => a - b);
    if (Array.isArray(keys)) this.#indexesByKeys.set(keys, indexes);
    return indexes;
  }
}
