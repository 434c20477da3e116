/** Chosen on recorded runs, near the fit of test/bench/judge. The other credits are fixed, in findings.ts. */
export const WEIGHTS = {
  startCredit: 9.25,
  /** For a result that is all new, or a check whose outcome changes. */
  progress: 1.75,
  /** For a new failure, or a first search without a hit. */
  setback: -1,
  /** For another request with a known outcome. */
  sameOutcome: -2.25,
  /** For the same request with the same outcome. */
  repeat: -3.25,
  /** For each turn without progress that came directly before. */
  streak: -0.75,
  /** The run stalls when its decaying count of unproductive turns reaches this. */
  maxWaste: 15,
};

export type Weights = typeof WEIGHTS;
