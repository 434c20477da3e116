import { expect, it, vi } from 'vitest';
import { RetryingTransport } from './retrying-transport.ts';

const delays = vi.hoisted((): number[] => []);
vi.mock('node:timers/promises', () => ({ setTimeout: async (delayMs: number) => void delays.push(delayMs) }));

const buildFailure = (status: string, code: string | number) => ({
  status,
  error: Object.assign(new Error(), { code }),
});

async function sendThrough(responses) {
  delays.length = 0;
  const failures = [];
  const transport = new RetryingTransport({ send: async () => responses.shift() }, (failure) => failures.push(failure));
  return { response: await transport.send(new Uint8Array(), 1000), failures };
}

it('retries through a long outage, with a bounded backoff', async () => {
  const outage = Array(1000).fill(buildFailure('retryable', 'ECONNREFUSED'));
  const { response, failures } = await sendThrough([...outage, { status: 'success' }]);
  expect(response.status).toBe('success');
  expect(failures).toMatchObject(Array(1000).fill({ cause: 'ECONNREFUSED', isConnectionFailure: true }));
  expect(delays[0]).toBeLessThanOrEqual(100);
  expect(delays.slice(10).every((delayMs) => delayMs >= 2500 && delayMs <= 5000)).toBe(true);
});

it('follows Retry-After for at most a minute', async () => {
  await sendThrough(
    [7000, 1e9].map((retryInMillis) => ({ status: 'retryable', retryInMillis })).concat({ status: 'success' }),
  );
  expect(delays).toEqual([7000, 60_000]);
});

it.each([
  [14, 'success'],
  [3, 'failure'],
  [401, 'failure'],
])('ends with the code %d in %s', async (code, expected) => {
  const { response } = await sendThrough([buildFailure('failure', code), { status: 'success' }]);
  expect(response.status).toBe(expected);
});
