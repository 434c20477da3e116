import { GenerationalMap } from '../common/generational-map.ts';

const MAX_PARTS_PER_GENERATION = 2048;

export type SeenPartsState = { iteration: number; parts: readonly number[] }[];

export interface PartNovelty {
  /** Parts that no earlier turn has shown. */
  newCount: number;
  /** The latest iteration that showed any of the others, or 0. */
  lastShownAt: number;
}

/** The lines and records of a run's latest results, by the iteration that last showed each. */
export class SeenParts {
  readonly #iterations = new GenerationalMap<number, number>(MAX_PARTS_PER_GENERATION);

  constructor(saved: SeenPartsState = []) {
    for (const { iteration, parts } of saved) this.add(iteration, parts);
  }

  add(iteration: number, parts: readonly number[]): void {
    for (const part of parts) this.#iterations.set(part, iteration);
  }

  measureNovelty(parts: readonly number[]): PartNovelty {
    let newCount = 0;
    let lastShownAt = 0;
    for (const part of parts) {
      const iteration = this.#iterations.get(part);
      if (iteration === undefined) newCount++;
      else if (iteration > lastShownAt) lastShownAt = iteration;
    }
    return { newCount, lastShownAt };
  }

  /** Adding the entries in order rebuilds both generations. */
  snapshot(): SeenPartsState {
    const [current, previous] = this.#iterations.snapshot();
    const state: { iteration: number; parts: number[] }[] = [];
    for (const [part, iteration] of [...previous, ...current]) {
      const last = state.at(-1);
      if (last?.iteration === iteration) last.parts.push(part);
      else state.push({ iteration, parts: [part] });
    }
    return state;
  }
}
