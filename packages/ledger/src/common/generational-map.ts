/** Evaluated before each insertion, with the key count of the current generation. True starts a new generation. */
export type RotationCondition = (currentSize: number) => boolean;

export type GenerationalMapState<Key, Value> = [current: [Key, Value][], previous: [Key, Value][]];

/** A bounded map of two generations. A rotation drops the previous generation in constant time. */
export class GenerationalMap<Key, Value> {
  #current: Map<Key, Value>;
  #previous: Map<Key, Value> | undefined;
  readonly #rotation: number | RotationCondition;

  /** With a number as `rotation`, the map keeps at least that many of the latest keys, and at most twice as many. */
  constructor(rotation: number | RotationCondition, saved?: GenerationalMapState<Key, Value>) {
    this.#rotation = rotation;
    this.#current = new Map(saved?.[0]);
    this.#previous = saved && new Map(saved[1]);
  }

  has(key: Key): boolean {
    return this.#current.has(key) || this.#previous?.has(key) === true;
  }

  get(key: Key): Value | undefined {
    return this.#current.get(key) ?? this.#previous?.get(key);
  }

  /** The value of `key` in each generation that has one, oldest first. */
  getAll(key: Key): Value[] {
    return [this.#previous?.get(key), this.#current.get(key)].filter((value) => value !== undefined);
  }

  set(key: Key, value: Value): void {
    this.#rotateIfDue();
    this.#current.set(key, value);
  }

  /** Sets `key` to what `update` returns for its value in the current generation. */
  updateCurrent(key: Key, update: (value: Value | undefined) => Value): void {
    this.#rotateIfDue();
    this.#current.set(key, update(this.#current.get(key)));
  }

  /** Returns whether either generation had `key`. */
  delete(key: Key): boolean {
    const wasPrevious = this.#previous?.delete(key) === true;
    return this.#current.delete(key) || wasPrevious;
  }

  snapshot(): GenerationalMapState<Key, Value> {
    return [[...this.#current], [...(this.#previous ?? [])]];
  }

  #rotateIfDue(): void {
    const { size } = this.#current;
    if (typeof this.#rotation === 'number' ? size < this.#rotation : !this.#rotation(size)) return;
    this.#previous = this.#current;
    this.#current = new Map();
  }
}
