import { InvalidArgumentError, Option } from 'commander';
import { DURATION_UNITS, parseDurationMs } from '../common/duration.ts';

const UNIT_BYTES = {
  ...{ B: 1, KB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12 },
  ...{ KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 },
};

const createUnitError = (units: string[], example: string): Error =>
  new InvalidArgumentError(`Give a number and a unit (${units.join(', ')}), such as ${example}.`);

/** In milliseconds. */
export function parseDuration(text: string): number {
  const durationMs = parseDurationMs(text);
  if (durationMs === undefined) throw createUnitError(DURATION_UNITS, '10s');
  return durationMs;
}

/** In bytes. */
export function parseSize(text: string): number {
  const [, amount, name] = /^(\d+(?:\.\d+)?) ?([a-z]+)$/i.exec(text.trim()) ?? [];
  const unit = Object.entries(UNIT_BYTES).find(([known]) => known.toLowerCase() === name?.toLowerCase());
  if (!unit) throw createUnitError(Object.keys(UNIT_BYTES), '64MiB');
  const sizeBytes = Math.round(Number(amount) * unit[1]);
  if (sizeBytes < 1) throw new InvalidArgumentError('It must be more than zero.');
  return sizeBytes;
}

export const parseInteger =
  (min: number, max: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };

export const createQuantityOption = (
  flags: string,
  help: string,
  parse: (text: string) => number,
  defaultText: string,
): Option => new Option(flags, help).argParser(parse).default(parse(defaultText), defaultText);
