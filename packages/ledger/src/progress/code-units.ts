import { endianness } from 'node:os';

const SHARED_LENGTH = 65_536;
/** From this length, a native copy is faster than a loop. `utf16le` matches the array's layout only on such a CPU. */
const MIN_NATIVE_LENGTH = endianness() === 'LE' ? 48 : Infinity;

const sharedCodes = new Uint16Array(SHARED_LENGTH);
const sharedBytes = Buffer.from(sharedCodes.buffer);

/**
 * The UTF-16 code units of `text`, followed by 0 and then by arbitrary values. The next call may overwrite them.
 * Scanning this array is several times faster than `charCodeAt`, which checks the string's representation each time.
 */
export function toCodeUnits(text: string): Uint16Array {
  const { length } = text;
  const isShared = length < SHARED_LENGTH;
  const codes = isShared ? sharedCodes : new Uint16Array(length + 1);
  if (length >= MIN_NATIVE_LENGTH) (isShared ? sharedBytes : Buffer.from(codes.buffer)).write(text, 'utf16le');
  else for (let index = 0; index < length; index++) codes[index] = text.charCodeAt(index);
  codes[length] = 0;
  return codes;
}
