import * as v from 'valibot';
import { parse } from 'yaml';
import { TOOL_ROLES } from '../common/vocabulary.ts';
import { budgetSchema, controlEntries, toolControlEntries } from './budget-schema.ts';

// A Map, because names come from models and spans: a tool may be called `constructor`.
const createMapSchema = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.optional(
    v.pipe(
      v.record(v.string(), schema),
      v.transform((record) => new Map(Object.entries(record) as [string, v.InferOutput<Schema>][])),
    ),
    {},
  );

const toolSchema = v.strictObject({
  role: v.optional(v.picklist(TOOL_ROLES)),
  ignore: v.optional(v.array(v.string())),
  ...toolControlEntries,
});

const turns = v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)));

const classEntries = {
  policy: v.optional(v.picklist(['default', 'strict', 'lenient'])),
  retry_allowance: v.optional(v.strictObject({ transient: turns, waiting: turns })),
  budget: v.optional(budgetSchema),
};

const configSchema = v.strictObject({
  ...classEntries,
  ...controlEntries,
  tools: createMapSchema(toolSchema),
  task_classes: createMapSchema(v.strictObject(classEntries)),
});

/** The config file, as written. */
export type ConfigInput = v.InferInput<typeof configSchema>;
export type Config = v.InferOutput<typeof configSchema>;

export class ConfigError extends Error {
  override name = 'ConfigError';
}

function describeIssue(issue: v.BaseIssue<unknown>): string {
  const key = v.getDotPath(issue) ?? 'the top level';
  if (issue.expected === 'never') return `unknown key ${key}`;
  if (issue.received === 'undefined') return `${key} is missing`;
  if (issue.expected === 'Object') return `${key} must hold keys and values, not ${issue.received}`;
  return `${key}: ${issue.message}`;
}

/** Throws a ConfigError that names `source` and the invalid key. */
export function validateConfig(input: unknown, source: string): Config {
  if (Array.isArray(input)) throw new ConfigError(`${source}: the top level must hold keys and values, not a list`);
  const result = v.safeParse(configSchema, input ?? {});
  if (result.success) return result.output;
  throw new ConfigError(`${source}: ${result.issues.map(describeIssue).join('; ')}`);
}

/** Reads YAML or JSON. */
export function parseConfig(text: string, source: string): Config {
  if (text.includes('\0')) {
    throw new ConfigError(`${source}: contains NUL characters, so it is probably UTF-16; save it as UTF-8`);
  }
  let input: unknown;
  try {
    // A key with nothing under it, as when its entries are commented out, is as good as absent.
    input = parse(text, (_key, value) => value ?? undefined, { merge: true });
  } catch (error) {
    throw new ConfigError(`${source}: ${(error as Error).message.split('\n')[0]?.replace(/:$/, '')}`);
  }
  return validateConfig(input, source);
}

export const DEFAULT_CONFIG: Config = validateConfig({}, 'defaults');
