export const EXIT = {
  regression: 1,
  /** No result: invalid usage, or nothing to read. */
  failure: 2,
  /** A result from part of the input. */
  brokenInput: 3,
} as const;
