import { readFile } from 'node:fs/promises';
import { type Config, DEFAULT_CONFIG, parseConfig } from '@loopledger/ledger';

export async function loadConfig(path: string | undefined): Promise<Config> {
  if (!path) return DEFAULT_CONFIG;
  const bytes = await readFile(path).catch((cause: Error) => {
    throw new Error(`cannot read the config file: ${cause.message}`, { cause });
  });
  return parseConfig(new TextDecoder().decode(bytes), path);
}
