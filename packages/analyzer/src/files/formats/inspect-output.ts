// The JavaScript SDK's console exporter prints with `console.dir`, which is not JSON.
import { stripVTControlCharacters } from 'node:util';

const STRING = ["'", '"', '`']
  .map((quote) => String.raw`${quote}[^${quote}\\\n]*(?:\\.[^${quote}\\\n]*)*${quote}`)
  .join('|');
const TOKEN = new RegExp(
  [
    // A string is split into a sum at its line feeds, and cut off after 10,000 characters.
    String.raw`((?:${STRING})(?: \+\s+(?:${STRING}))*)(?:\.\.\. \d+ more characters?)?`,
    String.raw`([A-Za-z_$][\w$]*)(?=: )`,
    String.raw`(?:,\s*\.\.\. \d+ more items?|\[Object: null prototype\] |<ref \*\d+> |[A-Za-z_]\w*(?:\(\d+\))? (?=[{[]))`,
    String.raw`(undefined|NaN|-?Infinity|\[[A-Z][^\]\n]*\])`,
    String.raw`(?<=\d)n\b`,
  ].join('|'),
  'g',
);
const STRING_PART = new RegExp(STRING, 'g');
/** The escapes that JSON lacks. An escaped backslash is matched so that it does not start one. */
const FOREIGN_ESCAPE = /\\(?:\\|'|x(\w{2}))/g;

/** The body of a JSON string with the value of `literal`. */
function convertLiteral(literal: string): string {
  const body = literal.slice(1, -1).replaceAll('"', '\\"');
  if (!body.includes('\\x') && !body.includes("\\'")) return body;
  return body.replace(FOREIGN_ESCAPE, (match, byte?: string) =>
    byte ? `\\u00${byte}` : match === "\\'" ? "'" : match,
  );
}

function convertToken(_: string, strings?: string, key?: string, unknown?: string): string {
  if (key) return `"${key}"`;
  if (!strings) return unknown ? 'null' : '';
  const literals = strings.includes('\n') ? (strings.match(STRING_PART) ?? []) : [strings];
  return `"${literals.map(convertLiteral).join('')}"`;
}

/** Rewrites an object that `console.dir` printed as JSON text. Values that it left out become null. */
export function convertInspectOutput(text: string): string {
  return (text.includes('\x1b') ? stripVTControlCharacters(text) : text).replace(TOKEN, convertToken);
}
