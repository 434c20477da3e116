import { expect, it, vi } from 'vitest';
import { Checkpoints } from './checkpoints.ts';

const claimFormat = (format: number) =>
  new Checkpoints({}, 'job', { attempt: 2, checkpoint: JSON.stringify({ format, iterations: 3 }) });

it('loads formats 1 and 2, and rejects a newer one', () => {
  expect([1, 2].map((format) => claimFormat(format).saved.iterations)).toEqual([3, 3]);
  expect(() => claimFormat(3)).toThrow('a newer loopledger checkpointed run job (format 3; this one reads 2)');
});

it('saves format 2', async () => {
  const save = vi.fn(() => true);
  await new Checkpoints({ save }, 'job', { attempt: 1 }).save({ iterations: 3 });
  expect(JSON.parse(save.mock.calls[0][2])).toEqual({ format: 2, iterations: 3 });
});
