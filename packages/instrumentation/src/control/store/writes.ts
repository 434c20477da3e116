import { warnOnce } from '../../common/log.ts';

const pending = new Set<Promise<void>>();

/** For a write that no decision waits on. A failure is a warning. */
export function trackPendingWrite(write: Promise<unknown>): void {
  const settled: Promise<void> = write
    .then(undefined, (error: Error) => warnOnce(error.message))
    .then(() => void pending.delete(settled));
  pending.add(settled);
}

export async function awaitPendingWrites(): Promise<void> {
  await Promise.all(pending);
}
