/** Span attribute names: the wire format between the instrumentation and the analyzer. */
export const LOOP = {
  // On every GenAI span of a run.
  runId: 'loop.run.id',
  iteration: 'loop.iteration',
  /** Left out on the first attempt. */
  attempt: 'loop.run.attempt',

  // On the one span that carries an iteration's verdict, and on the run's span.
  deltaKind: 'loop.delta_kind',
  stopReason: 'loop.stop_reason',
  allowedNext: 'loop.allowed_next',
  enforced: 'loop.enforced',
  action: 'loop.action',
  taskClass: 'loop.task_class',
  parentRunId: 'loop.run.parent_id',
  tenant: 'loop.tenant',
  inputDigest: 'loop.input_digest',
  objective: 'loop.objective',
  remaining: 'loop.remaining',
  explanation: 'loop.explanation',
  repeatsIteration: 'loop.repeats_iteration',
  /** The graph node, or after a handoff the agent, that took the turn. */
  node: 'loop.node',

  // On an iteration: the stall in force. On the run's span: the run's first stall.
  stallKind: 'loop.stall.kind',
  stallSince: 'loop.stall.since_iteration',
  stallDetectedAt: 'loop.stall.detected_at_iteration',
  stallRecoveredAt: 'loop.stall.recovered_at_iteration',

  // On an iteration that a limit refuses to follow, and on the span of a run that has a cap or hit one.
  budgetResource: 'loop.budget.resource',
  budgetLimit: 'loop.budget.limit',
  budgetSpent: 'loop.budget.spent',

  // On the run's span alone. Totals add up over attempts.
  runIterations: 'loop.run.iterations',
  runToolCalls: 'loop.run.tool_calls',
  /** The graph nodes that the run's last cycle ran through. */
  cycle: 'loop.cycle',
  runJudged: 'loop.run.judged',
  /** Whether a stall was in force when the run ended. */
  runStalled: 'loop.run.stalled',
  /** The stop reason was deduced from the run's shape. */
  runInferred: 'loop.run.inferred',
  /** Only on a run's span without a stop reason: true if the app left the run unfinished. */
  runAbandoned: 'loop.run.abandoned',

  // On a model call's span, for prices that the GenAI conventions cannot express.
  /** The part of `gen_ai.usage.cache_creation.input_tokens` that is cached for one hour. */
  cacheWriteHourTokens: 'loop.usage.cache_creation_1h.input_tokens',
  serviceTier: 'loop.usage.service_tier',

  // On a tool's span.
  resultBytes: 'loop.tool.result_bytes',

  /** On the resource of the private exporter, whose spans may have the ids of spans that the app exports too. */
  privateExport: 'loop.private_export',
} as const;
