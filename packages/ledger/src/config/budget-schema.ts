import * as v from 'valibot';

const createIntegerSchema = (min: number) => v.optional(v.pipe(v.number(), v.integer(), v.minValue(min)));
const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
// Node's timers overflow a little above this.
const seconds = v.pipe(v.number(), v.gtValue(0), v.maxValue(2_000_000));
const name = v.pipe(v.string(), v.nonEmpty());
const flag = v.optional(v.boolean());

const retrySchema = v.strictObject({
  initial_interval_seconds: v.optional(seconds, 1),
  backoff: v.optional(v.pipe(v.number(), v.minValue(1)), 2),
  max_interval_seconds: v.optional(seconds, 60),
  max_attempts: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 5),
  non_retryable: v.optional(v.array(name), []),
});

const ceilingEntries = {
  max_turns: createIntegerSchema(1),
  max_tokens: createIntegerSchema(1),
  max_cost_usd: v.optional(amount),
};
const ceilingSchema = v.strictObject(ceilingEntries);

/** `budget:`, at the top level and under a task class. */
export const budgetSchema = v.strictObject({
  ...ceilingEntries,
  max_tool_calls: createIntegerSchema(0),
  max_calls_per_tool: v.optional(v.record(v.string(), createIntegerSchema(0).wrapped)),
  effects: v.optional(v.record(v.string(), v.strictObject({ max: createIntegerSchema(0), approval: flag }))),
  deadline_seconds: v.optional(seconds),
  max_depth: createIntegerSchema(0),
  soft_ceiling: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(1))),
  wrap_up: flag,
  show_allowance: flag,
  stall_grace_turns: createIntegerSchema(0),
  ask_human_on_repeated_failure: flag,
  max_result_chars: createIntegerSchema(500),
  retry: v.optional(retrySchema),
});

/** The control layer's keys under a tool. */
export const toolControlEntries = { idempotent: flag, effect: v.optional(name) };

/** US dollars for a million tokens. */
const priceSchema = v.strictObject({
  input: amount,
  output: amount,
  cached_input: v.optional(amount),
  cache_write: v.optional(amount),
  cache_write_1h: v.optional(amount),
});

/** The control layer's keys at the top level. */
export const controlEntries = {
  mode: v.optional(v.picklist(['observe', 'enforce'])),
  prices: v.optional(v.record(v.string(), priceSchema)),
  ceilings: v.optional(
    v.strictObject({
      per_day: v.optional(ceilingSchema),
      per_tenant: v.optional(ceilingSchema),
      tenants: v.optional(v.record(v.string(), ceilingSchema)),
    }),
  ),
  store: v.optional(name),
};

export type BudgetInput = v.InferInput<typeof budgetSchema>;
export type Budget = v.InferOutput<typeof budgetSchema>;
export type Ceiling = v.InferOutput<typeof ceilingSchema>;
export type Price = v.InferOutput<typeof priceSchema>;
export type RetryPolicy = v.InferOutput<typeof retrySchema>;
