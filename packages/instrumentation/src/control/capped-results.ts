import { randomUUID } from 'node:crypto';

interface CappedResult {
  text: string;
  maxChars: number;
}

// Reserved for the note that ends a page.
const MAX_NOTE_CHARS = 160;

// One table for the process, so that a sub-agent can follow a reference that its parent was given.
const TABLE = Symbol.for('loopledger.capped-results');
const shared = globalThis as { [TABLE]?: Map<string, CappedResult> };
shared[TABLE] ??= new Map();
const capped = shared[TABLE];
// For a run that the app drops without ending it.
const dropped = new FinalizationRegistry<string>((reference) => capped.delete(reference));

/** The page of a capped result that starts at `offset`. Offer it to the model as a tool. It works until the run ends. */
export function readResult(reference: string, offset = 0): string {
  const result = capped.get(reference);
  if (!result) throw new RangeError(`No capped result has the reference "${reference}".`);
  const { text, maxChars } = result;
  if (!Number.isInteger(offset) || offset < 0 || offset > text.length) {
    throw new RangeError(`The offset must be a whole number from 0 to ${text.length}.`);
  }
  if (text.length - offset <= maxChars) return text.slice(offset);
  let end = offset + maxChars - MAX_NOTE_CHARS;
  // Model APIs reject half of a surrogate pair.
  if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end--;
  return `${text.slice(offset, end)}\n[Cut at character ${end} of ${text.length}. The rest: reference "${reference}", offset ${end}.]`;
}

/** The oversized results of one run. */
export class CappedResults {
  readonly #maxChars: number;
  /** By text, so that a repeated result reads the same each time. */
  readonly #references = new Map<string, string>();

  constructor(maxChars = Infinity) {
    this.#maxChars = maxChars;
  }

  /** The text itself, or its first page. */
  truncate(text: string): string {
    if (text.length <= this.#maxChars) return text;
    const reference = this.#references.get(text) ?? randomUUID();
    this.#references.set(text, reference);
    capped.set(reference, { text, maxChars: this.#maxChars });
    dropped.register(this, reference);
    return readResult(reference);
  }

  release(): void {
    for (const reference of this.#references.values()) capped.delete(reference);
  }
}
