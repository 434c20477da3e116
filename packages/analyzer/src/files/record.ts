/** One export request or object of a file, or why it cannot be read. A text record has a line, a binary one a number. */
export type FileRecord = { line?: number; number?: number } & (
  | { bytes: Buffer; isInspectOutput?: boolean }
  | { value: unknown }
  | { error: string }
);

/** A record is parsed whole. A file may hold any number of them. */
export const MAX_RECORD_BYTES = 256 * 2 ** 20;

export const TOO_LARGE = `the record is larger than ${MAX_RECORD_BYTES / 2 ** 20} MiB: export it as several requests`;
export const TRUNCATED = 'the record is cut off';
export const NOT_AN_OBJECT = 'not a JSON object';
