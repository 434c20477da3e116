import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { createFileMatcher } from './match-file.ts';

const root = mkdtempSync(join(tmpdir(), 'loopledger-match-'));
afterAll(() => rmSync(root, { recursive: true }));

const hook = { name: 'ai', versions: ['7'], file: 'dist/index', patch() {} };
const matchFile = createFileMatcher([hook]);

function writePackage(directory: string, manifest: string): string {
  mkdirSync(join(root, directory), { recursive: true });
  writeFileSync(join(root, directory, 'package.json'), manifest);
  return join(root, directory);
}

it.each(['node_modules/ai', 'node_modules/ai5', '.next/node_modules/ai-3f2a9c', 'vendor/sdk'])(
  'matches the hooked file of a package in %s, and no other file',
  (directory) => {
    const path = writePackage(directory, '{ "name": "ai", "version": "7.1.0" }');
    for (const extension of ['js', 'mjs', 'cjs']) {
      expect(matchFile(`${path}/dist/index.${extension}`)).toEqual([{ hook, version: '7.1.0' }]);
    }
    for (const file of ['dist/index.json', 'dist/test/index.js', 'internal/dist/index.js']) {
      expect(matchFile(`${path}/${file}`)).toEqual([]);
    }
  },
);

it.each([
  ['another package in a directory named ai', '{ "name": "my-helpers" }'],
  ['an invalid manifest', '{'],
  ['a null manifest', 'null'],
])('does not match %s', (name, manifest) => {
  expect(matchFile(`${writePackage(`${name}/node_modules/ai`, manifest)}/dist/index.js`)).toEqual([]);
});
