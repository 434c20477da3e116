// Finds the boundaries of values in JSON text without parsing them. The text is not validated.
const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
const MAX_LOOP_LENGTH = 48;

const isOpeningBracket = (code: number): boolean => code === 0x5b || code === 0x7b;
const isClosingBracket = (code: number): boolean => code === 0x5d || code === 0x7d;

function isEscaped(text: string, offset: number): boolean {
  let start = offset;
  while (text.charCodeAt(start - 1) === BACKSLASH) start--;
  return (offset - start) % 2 === 1;
}

/** The offset of the quote that closes the string which opens at `offset`, or -1. */
function findClosingQuote(text: string, offset: number): number {
  let quote = offset;
  do quote = text.indexOf('"', quote + 1);
  while (quote !== -1 && isEscaped(text, quote));
  return quote;
}

/** The offset of the quote that opens the string which closes at `offset`, or -1. */
function findOpeningQuote(text: string, offset: number): number {
  let previousQuote = offset;
  for (let index = offset - 1; index >= 0; index--) {
    // `lastIndexOf` is faster for each character, but a call costs as much as a short string.
    if (previousQuote - index > MAX_LOOP_LENGTH) index = text.lastIndexOf('"', index);
    if (text.charCodeAt(index) !== QUOTE) continue;
    if (text.charCodeAt(index - 1) !== BACKSLASH) return index;
    previousQuote = index;
  }
  return -1;
}

/**
 * Moves from `offset` over one array element or object member, to the comma or bracket that delimits it in
 * `direction`. Returns that offset, or -1 if there is none.
 */
export function findDelimiter(text: string, offset: number, direction: 1 | -1): number {
  let depth = 0;
  for (let index = offset; index >= 0 && index < text.length; index += direction) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) {
      index = direction === 1 ? findClosingQuote(text, index) : findOpeningQuote(text, index);
      if (index === -1) return -1;
    } else if (isOpeningBracket(code)) depth += direction;
    else if (isClosingBracket(code)) depth -= direction;
    if (depth < 0 || (depth === 0 && code === COMMA)) return index;
  }
  return -1;
}

/** The first offset from `offset` in `direction` that is not white space. */
export function skipWhitespace(text: string, offset: number, direction: 1 | -1): number {
  let index = offset;
  while (text.charCodeAt(index) <= SPACE) index += direction;
  return index;
}
