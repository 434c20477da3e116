import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { createTempDirectory } from '../server/fixtures.ts';

/** Decompresses `fixtures/<name>` into a temporary directory, and returns its path. */
export async function extractFixture(name: string): Promise<string> {
  const source = join(import.meta.dirname, 'fixtures', name);
  const directory = await createTempDirectory();
  for (const file of readdirSync(source)) {
    writeFileSync(join(directory, file.replace(/\.gz$/, '')), gunzipSync(readFileSync(join(source, file))));
  }
  return directory;
}

export const readExpected = (directory: string) => JSON.parse(readFileSync(join(directory, 'expected.json'), 'utf8'));

/** Keeps age-based retention from deleting a fixture's runs. */
export const UNLIMITED_RETENTION = ['--retention-age', '36500d'];
