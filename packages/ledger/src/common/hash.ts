// Not cryptographic: these digests are compared within one run. What leaves the process goes through `inputDigest`.

/** One step of FNV-1a. */
export function hashCode(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** Continues a hash over part of a text, without copying it. */
export function hashRange(seed: number, text: string, from: number, to: number): number {
  let hash = seed;
  for (let i = from; i < to; i++) hash = hashCode(hash, text.charCodeAt(i));
  return hash;
}

/** `hashRange` over the code units of a text. */
export function hashCodes(seed: number, codes: Uint16Array, from: number, to: number): number {
  let hash = seed;
  for (let i = from; i < to; i++) hash = hashCode(hash, codes[i] as number);
  return hash;
}

export function hashText(seed: number, text: string): number {
  return combineHashes(hashRange(seed, text, 0, text.length), text.length);
}

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

export function hashNumber(seed: number, value: number): number {
  // Adding zero turns -0 into 0, as JSON does.
  float[0] = value + 0;
  return combineHashes(combineHashes(seed, halves[0] as number), halves[1] as number);
}

/** Order matters here. Where it must not, add the results: they are mixed well enough for that. */
export function combineHashes(first: number, second: number): number {
  let hash = (Math.imul(first, 0x9e3779b1) + second) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
