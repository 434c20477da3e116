import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { GENERATED_FILES } from './files.ts';

for (const [name, content] of Object.entries(GENERATED_FILES)) {
  const path = join(import.meta.dirname, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}
