// ./dev bench [NAME [ARGS]] runs test/bench/NAME/main.ts, or with no name each benchmark in turn.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';

const getMainPath = (name: string) => join(import.meta.dirname, name, 'main.ts');
const known = readdirSync(import.meta.dirname).filter((name) => existsSync(getMainPath(name)));
const [chosen, ...args] = process.argv.slice(2);

if (chosen && !known.includes(chosen)) {
  console.error(`There is no benchmark named "${chosen}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

console.log(`Node.js ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of chosen ? [chosen] : known) {
  console.log(`\n# ${name}\n`);
  const { status } = spawnSync(process.execPath, [...process.execArgv, getMainPath(name), ...args], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
