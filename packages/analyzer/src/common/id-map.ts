/** Up to this size, scanning the tags is faster than a Map. */
const MAX_SCANNED_SIZE = 256;

/** A small integer that differs between most ids, whether they are random or end in a counter. */
function computeTag(id: string): number {
  const { length } = id;
  if (length < 4) return length;
  const ending =
    (id.charCodeAt(length - 1) << 16) ^ (id.charCodeAt(length - 2) << 11) ^ (id.charCodeAt(length - 3) << 6);
  return (ending ^ id.charCodeAt(length >> 1)) & 0x3fffffff;
}

/**
 * A Map for the ids of one trace. V8 interns each string that is used as the key of a Map, which copies it to the old
 * generation. For a key that is used once or twice, that costs more than scanning a short list.
 */
export class IdMap<Value> {
  #tags: number[] = [];
  #keys: string[] = [];
  #values: Value[] = [];
  /** Replaces the lists past MAX_SCANNED_SIZE. */
  #map: Map<string, Value> | undefined;

  get size(): number {
    return this.#map?.size ?? this.#keys.length;
  }

  has(key: string): boolean {
    return this.#map ? this.#map.has(key) : this.#findIndex(key) >= 0;
  }

  get(key: string): Value | undefined {
    if (this.#map) return this.#map.get(key);
    const index = this.#findIndex(key);
    return index < 0 ? undefined : this.#values[index];
  }

  set(key: string, value: Value): void {
    if (this.#map) {
      this.#map.set(key, value);
      return;
    }
    const index = this.#findIndex(key);
    if (index >= 0) {
      this.#values[index] = value;
      return;
    }
    this.#tags.push(computeTag(key));
    this.#keys.push(key);
    if (this.#values.push(value) <= MAX_SCANNED_SIZE) return;
    this.#map = new Map(this.#keys.map((each, position) => [each, this.#values[position] as Value]));
    [this.#tags, this.#keys, this.#values] = [[], [], []];
  }

  delete(key: string): void {
    if (this.#map) {
      this.#map.delete(key);
      return;
    }
    const index = this.#findIndex(key);
    if (index < 0) return;
    removeAt(this.#tags, index);
    removeAt(this.#keys, index);
    removeAt(this.#values, index);
  }

  /** A copy, in order of insertion. */
  listValues(): Value[] {
    return this.#map ? [...this.#map.values()] : this.#values.slice();
  }

  /** In order of insertion. Unlike `listValues`, it is valid only until the next change. */
  values(): Iterable<Value> {
    return this.#map?.values() ?? this.#values;
  }

  #findIndex(key: string): number {
    const tags = this.#tags;
    if (tags.length === 0) return -1;
    const tag = computeTag(key);
    let index = tags.indexOf(tag);
    while (index >= 0 && this.#keys[index] !== key) index = tags.indexOf(tag, index + 1);
    return index;
  }
}

function removeAt(items: unknown[], index: number): void {
  for (let next = index + 1; next < items.length; next++) items[next - 1] = items[next];
  items.pop();
}
