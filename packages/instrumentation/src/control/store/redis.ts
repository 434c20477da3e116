import type { CounterChange } from '@loopledger/ledger/budget';
import { raceWithSignal } from '../../common/abort.ts';
import {
  type BudgetStore,
  type Claim,
  type LimitViolation,
  RETENTION_DAYS,
  STORE_TIMEOUT_MS,
  StoreError,
} from './store.ts';

const DAY_SECONDS = 86_400;

const CLAIM = `
  local attempt = redis.call('HINCRBY', KEYS[1], 'attempt', 1)
  redis.call('EXPIRE', KEYS[1], ${RETENTION_DAYS.checkpoint * DAY_SECONDS})
  return {attempt, redis.call('HGET', KEYS[1], 'checkpoint') or ''}`;
const SAVE = `
  if redis.call('HGET', KEYS[1], 'attempt') ~= ARGV[1] then return 0 end
  redis.call('HSET', KEYS[1], 'checkpoint', ARGV[2])
  return redis.call('EXPIRE', KEYS[1], ${RETENTION_DAYS.checkpoint * DAY_SECONDS})`;
// ARGV holds an amount and a limit for each key. The limit is empty where there is none.
const ADD = `
  for i, key in ipairs(KEYS) do
    local spent, limit = redis.call('GET', key) or '0', tonumber(ARGV[2 * i])
    if limit and spent + ARGV[2 * i - 1] > limit then return {i - 1, spent} end
  end
  for i, key in ipairs(KEYS) do
    redis.call('INCRBYFLOAT', key, ARGV[2 * i - 1])
    redis.call('EXPIRE', key, ${RETENTION_DAYS.counter * DAY_SECONDS})
  end
  return {}`;

async function createClient(url: string) {
  const redis = await import('@redis/client');
  // No reconnecting in the background: a run must learn at once that the store is down.
  return redis.createClient({ url, socket: { reconnectStrategy: false } });
}
type Client = Awaited<ReturnType<typeof createClient>>;

/** A server that a fleet shares. It connects on first use and again after a failure, and keeps no process alive. */
export class RedisStore implements BudgetStore {
  readonly #url: string;
  #client: Promise<Client> | undefined;
  #connected: Promise<unknown> | undefined;

  constructor(url: string) {
    this.#url = url;
  }

  async claim(runId: string): Promise<Claim> {
    const [attempt, checkpoint] = await this.#runScript<[number, string]>(CLAIM, [`run:${runId}`], []);
    return { attempt, checkpoint: checkpoint || undefined };
  }

  async save(runId: string, attempt: number, checkpoint: string): Promise<boolean> {
    return (await this.#runScript<number>(SAVE, [`run:${runId}`], [String(attempt), checkpoint])) === 1;
  }

  async add(changes: readonly CounterChange[]): Promise<LimitViolation | undefined> {
    const keys = changes.map(({ key }) => `counter:${key}`);
    const values = changes.flatMap(({ amount, limit = '' }) => [String(amount), String(limit)]);
    const [index, spent] = await this.#runScript<[number?, string?]>(ADD, keys, values);
    return index === undefined ? undefined : { index, spent: Number(spent) };
  }

  async #runScript<Reply>(script: string, keys: string[], values: string[]): Promise<Reply> {
    this.#client ??= createClient(this.#url);
    const client = await this.#client;
    const timeout = new AbortController();
    // The socket is unreferenced, so this timer is also what keeps the process waiting for the reply.
    const timer = setTimeout(() => timeout.abort(new Error(`no reply in ${STORE_TIMEOUT_MS} ms`)), STORE_TIMEOUT_MS);
    try {
      if (!client.isOpen) this.#connected = this.#connect(client);
      await raceWithSignal(this.#connected, timeout.signal);
      const reply = client.eval(script, { keys: keys.map((key) => `loopledger:v1:${key}`), arguments: values });
      return (await raceWithSignal(reply, timeout.signal)) as Reply;
    } catch (cause) {
      if (client.isOpen) client.destroy();
      // The URL may hold a password.
      throw new StoreError(`redis://${new URL(this.#url).host}`, cause);
    } finally {
      clearTimeout(timer);
    }
  }

  #connect(client: Client): Promise<unknown> {
    // A failure also rejects the command that it affects; without a listener, the event would end the process.
    if (client.listenerCount('error') === 0) client.on('error', () => {});
    client.unref();
    return client.connect();
  }
}
