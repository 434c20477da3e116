import { expect, test } from 'vitest';
import { parsePythonLiteral } from './python-literal.ts';

test.each([
  [`[{'a': None, 'b': True, 'c': -1.5}]`, [{ a: null, b: true, c: -1.5 }]],
  [`{'text': "it's None", 'json': '{"a": \\'b\\'}'}`, { text: "it's None", json: `{"a": 'b'}` }],
  [`['\\n\\\\\\x00\\u00e9\\U0001f600']`, ['\n\\\0é😀']],
  ['{"a": null}', { a: null }],
  [`[Message(role='user')]`, undefined],
  [`[{'cut': 'of`, undefined],
])('parses %s', (text, expected) => {
  expect(parsePythonLiteral(text)).toEqual(expected);
});
