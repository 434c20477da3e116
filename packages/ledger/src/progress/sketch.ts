import type { WordSketch } from '../common/evidence.ts';
import { combineHashes, hashCode } from '../common/hash.ts';

export const MAX_SKETCH_WORDS = 16;
const MAX_NUMBERS = 32;
/** Shorter words are mostly function words. */
const MIN_WORD_LENGTH = 4;
/** Only this many characters of a word are hashed, so that most inflections compare equal. */
const STEM_LENGTH = 6;
/** Of a longer text, the start and the end are read. */
const MAX_TEXT_LENGTH = 600;
/** From here on, scripts are written without spaces, and each character counts as a word. */
const FIRST_IDEOGRAPH = 0x2e80;

/**
 * Builds a bottom-k sketch of the words in some texts. Words are selected by an unkeyed hash and then permuted by the
 * key, so the similarity of two sketches is the same under every key.
 */
export class WordSketcher {
  /** The smallest hashes, in ascending order. */
  readonly #hashes: number[] = [];
  readonly #numbers: number[] = [];
  #wordCount = 0;

  get wordCount(): number {
    return this.#wordCount;
  }

  add(text: string): void {
    if (text.length <= MAX_TEXT_LENGTH) this.#addRange(text, 0, text.length);
    else {
      this.#addRange(text, 0, MAX_TEXT_LENGTH / 2);
      this.#addRange(text, text.length - MAX_TEXT_LENGTH / 2, text.length);
    }
  }

  /** Undefined if the texts had no word. */
  build(seed: number): WordSketch | undefined {
    if (this.#hashes.length === 0) return undefined;
    let numbers = 0;
    for (const hash of this.#numbers) numbers = (numbers + combineHashes(seed, hash)) | 0;
    const words: number[] = [];
    for (const hash of this.#hashes) insertSorted(words, permuteWord(seed, hash));
    return { words, numbers, wordCount: this.#wordCount };
  }

  #addRange(text: string, from: number, to: number): void {
    let hash = 0;
    let stem = 0;
    let length = 0;
    let hasDigit = false;
    for (let index = from; index <= to; index++) {
      const code = index < to ? text.charCodeAt(index) : 0;
      const isDigit = (code - 48) >>> 0 < 10;
      if (isDigit || ((code | 32) - 97) >>> 0 < 26 || (code >= 0xc0 && code < 0x2000)) {
        hash = hashCode(hash, code | 32);
        if (++length <= STEM_LENGTH) stem = hash;
        hasDigit ||= isDigit;
        continue;
      }
      if (length > 0) {
        this.#wordCount++;
        if (hasDigit) this.#addNumber(hash);
        else if (length >= MIN_WORD_LENGTH) this.#addWord(stem);
        hash = length = 0;
        hasDigit = false;
      }
      if (code >= FIRST_IDEOGRAPH) {
        this.#wordCount++;
        this.#addWord(code);
      }
    }
  }

  #addNumber(hash: number): void {
    if (this.#numbers.length < MAX_NUMBERS && !this.#numbers.includes(hash)) this.#numbers.push(hash);
  }

  #addWord(stem: number): void {
    insertSorted(this.#hashes, combineHashes(0, stem) >>> 2);
  }
}

/** Keeps `values` distinct, ascending and at most `MAX_SKETCH_WORDS` long. */
function insertSorted(values: number[], value: number): void {
  let index = values.length;
  while (index > 0 && (values[index - 1] as number) > value) index--;
  if (index === MAX_SKETCH_WORDS || (index > 0 && values[index - 1] === value)) return;
  for (let last = Math.min(values.length, MAX_SKETCH_WORDS - 1); last > index; last--) {
    values[last] = values[last - 1] as number;
  }
  values[index] = value;
}

/** A keyed bijection on the low 16 bits of `hash`. So few bits cannot identify a word. */
function permuteWord(seed: number, hash: number): number {
  const mixed = Math.imul((hash ^ seed) & 0xffff, (seed >>> 16) | 1) & 0xffff;
  return mixed ^ (mixed >>> 7);
}

/** The share of words that two sketches have in common, from 0 to 1. */
export function computeSimilarity({ words: first }: WordSketch, { words: second }: WordSketch): number {
  let commonCount = 0;
  for (let i = 0, j = 0; i < first.length && j < second.length;) {
    const order = (first[i] as number) - (second[j] as number);
    if (order <= 0) i++;
    if (order >= 0) j++;
    if (order === 0) commonCount++;
  }
  return commonCount / Math.max(first.length, second.length);
}

/** The words of `sketch` that none of `others` has. */
export function findNewWords(sketch: WordSketch, others: readonly (WordSketch | undefined)[]): number[] {
  return sketch.words.filter((word) => !others.some((other) => other?.words.includes(word)));
}
