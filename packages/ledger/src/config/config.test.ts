import { expect, it } from 'vitest';
import { DEFAULT_CONFIG, endsRun, getToolTraits, parseConfig } from '../index.ts';

const YAML = 'policy: strict\ntools:\n  hand_in: { role: ends-run }\n';

it.each([
  ['JSON', '{"policy": "strict", "tools": {"hand_in": {"role": "ends-run"}}}'],
  ['JSON with tabs and a trailing comma', '{\n\t"policy": "strict",\n\t"tools": {"hand_in": {"role": "ends-run"}},\n}'],
  ['a file saved on Windows', `\uFEFF${YAML.replaceAll('\n', '\r\n')}`],
  ['a key whose entries are commented out', `${YAML}task_classes:\n  # payouts: {}\n`],
])('reads %s like clean YAML', (_, text) => {
  expect(parseConfig(text, 'file')).toEqual(parseConfig(YAML, 'file'));
});

it('reads an empty file as the defaults', () => {
  expect(parseConfig('# nothing yet\n', 'file')).toEqual(DEFAULT_CONFIG);
});

it.each([
  ['tols: {}', 'file: unknown key tols'],
  ['tools: { grep: { rol: reads } }', 'unknown key tools.grep.rol'],
  ['task_classes: { payouts: { policy: strikt } }', /task_classes\.payouts\.policy.*"strict".*"strikt"/],
  ['tools: { grep: reads }', 'tools.grep must hold keys and values'],
  ['policy: strict\npolicy: lenient', /file: .*unique at line 2/],
  ['- policy: strict', 'not a list'],
])('names the fault in %j', (text, message) => {
  expect(() => parseConfig(text, 'file')).toThrow(message);
});

it('knows tools that end a run by declaration or by name', () => {
  const config = parseConfig('tools: { hand_in: { role: ends-run }, submit: { role: writes } }', 'file');
  const tools = [
    'hand_in',
    'finalAnswer',
    'Finish',
    'submit',
    'submit_order',
    'constructor',
    'mcp__desk__hand_in',
    'mcp__a_b__finish',
  ];
  expect(tools.filter((tool) => endsRun(config, tool))).toEqual([
    'hand_in',
    'finalAnswer',
    'Finish',
    'mcp__desk__hand_in',
    'mcp__a_b__finish',
  ]);
});

it('takes a tool for a static read only if its whole name says so', () => {
  const tools = [
    'Read',
    'web_search',
    'mcp__fs__list_directory',
    'get_post',
    'search_and_replace',
    'shell',
    'run_tests',
  ];
  expect(tools.filter((tool) => getToolTraits(tool).isStaticRead)).toEqual(tools.slice(0, 3));
});

it('names the encoding of a UTF-16 file', () => {
  const text = Buffer.from('\ufeffmode: enforce', 'utf16le').toString();
  expect(() => parseConfig(text, 'loopledger.yaml')).toThrow(/^loopledger.yaml: .*UTF-16/);
});
