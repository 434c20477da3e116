import { parseJsonAttribute } from './values.ts';

const TOKEN = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|\b(True|False|None)\b/gs;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(000[\da-f]{5})|(.))/gs;
const KEYWORDS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };
const CONTROL_CHARACTERS = new Map([
  ['n', '\n'],
  ['r', '\r'],
  ['t', '\t'],
]);

/** Takes what is between the quotes of a Python string literal. */
export const unescapePythonString = (text: string): string =>
  text.replace(ESCAPE, (_, byte?: string, short?: string, long?: string, character = '') => {
    const hex = byte ?? short ?? long;
    return hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : (CONTROL_CHARACTERS.get(character) ?? character);
  });

/** Parses Python's `str()` of nested lists and dicts, or JSON. Returns undefined if it holds any other object. */
export function parsePythonLiteral(value: unknown): unknown {
  const parsed = parseJsonAttribute(value);
  if (parsed !== undefined || typeof value !== 'string') return parsed;
  return parseJsonAttribute(
    value.replace(TOKEN, (_, single?: string, double?: string, keyword?: string) =>
      keyword ? (KEYWORDS[keyword] as string) : JSON.stringify(unescapePythonString(single ?? double ?? '')),
    ),
  );
}
