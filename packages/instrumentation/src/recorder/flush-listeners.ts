import { runSafely } from '../common/log.ts';
import type { FlushTrigger } from '../core/run.ts';

const listeners: ((trigger: FlushTrigger) => void)[] = [];

export function onFlush(listener: (trigger: FlushTrigger) => void): void {
  listeners.push(listener);
}

export function notifyFlushListeners(trigger: FlushTrigger): void {
  for (const listener of listeners) runSafely(() => listener(trigger));
}
