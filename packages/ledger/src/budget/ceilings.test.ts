import { describe, expect, it } from 'vitest';
import { validateConfig } from '../config/config.ts';
import { SharedCeilings } from './ceilings.ts';

const config = validateConfig({ mode: 'enforce', ceilings: { per_day: { max_turns: 10 } } }, 'test');
const BEFORE_MIDNIGHT = Date.parse('2030-03-01T23:59:59Z');
const AFTER_MIDNIGHT = Date.parse('2030-03-02T00:00:01Z');

function afterOneTurn(): SharedCeilings {
  const ceilings = new SharedCeilings(config, undefined);
  ceilings.reserveQuota({ turns: 2 }, BEFORE_MIDNIGHT);
  ceilings.recordUsage({ turns: 1 });
  return ceilings;
}

describe('a shared ceiling', () => {
  it('is paid for the wrap-up once, and refunds it unused', () => {
    expect(afterOneTurn().reserveQuota({ turns: 2 }, BEFORE_MIDNIGHT).changes).toMatchObject([
      { amount: 1, limit: 10 },
    ]);
    expect(afterOneTurn().reserveQuota({}, BEFORE_MIDNIGHT).changes).toMatchObject([{ amount: -1, limit: undefined }]);
  });

  it('carries no credit into the next UTC day', () => {
    const { changes } = afterOneTurn().reserveQuota({ turns: 2 }, AFTER_MIDNIGHT);
    expect(changes).toMatchObject([{ key: expect.stringContaining('2030-03-02'), amount: 2 }]);
    expect(afterOneTurn().reserveQuota({}, AFTER_MIDNIGHT).changes[0].amount).toBe(0);
  });

  it('claims no refund for a payment that may not have arrived', () => {
    const ceilings = new SharedCeilings(config, undefined);
    ceilings.reserveQuota({ turns: 2 }, BEFORE_MIDNIGHT).onLost();
    expect(ceilings.reserveQuota({}, BEFORE_MIDNIGHT).changes[0].amount).toBe(0);
  });
});
