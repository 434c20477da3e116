export const HOUR = 60;
export const DAY = 24 * HOUR;

/** One task class's counters, as scraped once a minute from minute 0. */
export interface Counters {
  readonly capped: Float64Array;
  readonly other: Float64Array;
}

export interface Traffic {
  readonly minutes: number;
  getRunsPerHour(minute: number): number;
  getStopRate(minute: number): number;
  /** Capped runs on top of the ordinary traffic. */
  getRetryCount?(minute: number): number;
}

/** Mulberry32: uniform in [0, 1), and the same on every machine. */
export function createSeededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

function samplePoisson(mean: number, random: () => number): number {
  let count = 0;
  let probability = Math.exp(-mean);
  for (let remainder = random() - probability; remainder > 0 && probability > 0; remainder -= probability) {
    probability *= mean / ++count;
  }
  return count;
}

/** Runs arrive at random, and each is capped independently of the others. */
export function simulateTraffic(traffic: Traffic, random: () => number): Counters {
  const capped = new Float64Array(traffic.minutes + 1);
  const other = new Float64Array(traffic.minutes + 1);
  for (let minute = 0; minute < traffic.minutes; minute++) {
    const runs = traffic.getRunsPerHour(minute) / HOUR;
    const rate = traffic.getStopRate(minute);
    capped[minute + 1] = capped[minute] + samplePoisson(runs * rate, random) + (traffic.getRetryCount?.(minute) ?? 0);
    other[minute + 1] = other[minute] + samplePoisson(runs * (1 - rate), random);
  }
  return { capped, other };
}
