import { resolve } from 'node:path';
import { ConfigError } from '@loopledger/ledger';
import { RedisStore } from './redis.ts';
import { SqliteStore } from './sqlite.ts';
import type { BudgetStore } from './store.ts';

const DEFAULT_PATH = '.loopledger/budgets.db';

const stores = new Map<string, BudgetStore>();

/** The process's one store for a Redis URL or a file's path. Nothing is opened until it is used. */
export function getBudgetStore(location = DEFAULT_PATH): BudgetStore {
  const isUrl = location.includes('://');
  if (isUrl && !(/^rediss?:/.test(location) && URL.canParse(location))) {
    throw new ConfigError(
      'store or LOOPLEDGER_STORE: expected the path of a SQLite file, or a redis:// or rediss:// URL',
    );
  }
  const address = isUrl ? location : resolve(location);
  return stores.getOrInsertComputed(address, () => (isUrl ? new RedisStore(address) : new SqliteStore(address)));
}
