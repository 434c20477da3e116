/** A body decompresses to more than the limit. It has the code that `node:zlib` gives to the same error. */
export class OutputLimitError extends RangeError {
  static readonly CODE = 'ERR_BUFFER_TOO_LARGE';
  readonly code = OutputLimitError.CODE;
}
