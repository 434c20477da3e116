import { once } from 'node:events';
import { escapeControlCharacters } from '../report/format.ts';

/** Waits for a slow reader, so that output never accumulates in memory. */
export async function printOutput(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** JSON on one line. It escapes what JSON lets through and a terminal would obey. */
export const formatJson = (value: unknown): string => escapeControlCharacters(JSON.stringify(value));

export function printResult<Result>(format: string, result: Result, toText: (result: Result) => string): Promise<void> {
  return printOutput(format === 'json' ? `${formatJson(result)}\n` : toText(result));
}

export function printWarning(message: string): void {
  process.stderr.write(`loopledger: ${escapeControlCharacters(message)}\n`);
}
