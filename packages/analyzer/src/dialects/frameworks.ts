import { GenerationalMap } from '@loopledger/ledger';

const MAX_CACHED_SCOPE_COUNT = 500;

/** What is known of a framework beyond the format of its spans. */
export interface Framework {
  /** Matches the instrumentation scope of its spans. */
  scope: RegExp;
  /**
   * - `signals`: it raises an error or states the reason.
   * - `forces-answer`: it makes one more model call, without tools, and returns normally.
   * - `returns`: it returns normally, with the last reply's tool calls not run.
   */
  atCap?: 'signals' | 'forces-answer' | 'returns';
  defaultMaxTurns?: number;
  /** Its instrumentation records agents and tools, and leaves model calls to the client's. */
  lacksModelSpans?: true;
  /** A failed model call ends the run, and the agent's span is then never ended. */
  losesSpanOnModelError?: true;
  /** Replaces the dialect's hint. */
  hint?: string;
}

const CAPTURE_CONTENT = 'OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT';
const SPAN_ONLY_HINT = `Set ${CAPTURE_CONTENT}=span_only.`;

/** The first match applies. */
const FRAMEWORKS: readonly Framework[] = [
  {
    scope: /^agent_framework|Microsoft\.Agents\.AI/,
    atCap: 'forces-answer',
    defaultMaxTurns: 40,
    hint: 'Set ENABLE_SENSITIVE_DATA=true.',
  },
  {
    scope: /^semantic_kernel/,
    atCap: 'forces-answer',
    defaultMaxTurns: 5,
    hint: 'Set SEMANTICKERNEL_EXPERIMENTAL_GENAI_ENABLE_OTEL_DIAGNOSTICS_SENSITIVE=true.',
  },
  {
    scope: /^opentelemetry\.instrumentation\.google_genai/,
    atCap: 'returns',
    defaultMaxTurns: 10,
    hint: SPAN_ONLY_HINT,
  },
  {
    scope: /^opentelemetry\.instrumentation\.genai\.openai_agents/,
    atCap: 'signals',
    lacksModelSpans: true,
    hint: SPAN_ONLY_HINT,
  },
  {
    scope: /^opentelemetry\.instrumentation\.genai\.(agno|llama_index|smolagents)/,
    atCap: 'signals',
    lacksModelSpans: true,
    hint: SPAN_ONLY_HINT,
  },
  { scope: /^opentelemetry\.instrumentation\.genai\.(dspy|qwen)/, lacksModelSpans: true, hint: SPAN_ONLY_HINT },
  // Inferred for a span without a scope: one of the packages above, or one whose run has model spans.
  { scope: /^opentelemetry\.util\.genai\.agent$/, lacksModelSpans: true, hint: SPAN_ONLY_HINT },
  { scope: /^opentelemetry\.instrumentation\.genai\.langchain/, atCap: 'signals', hint: SPAN_ONLY_HINT },
  { scope: /^opentelemetry\.instrumentation\.genai\./, hint: SPAN_ONLY_HINT },
  {
    scope: /^opentelemetry\.(util\.genai|instrumentation\.(openai_v2|vertexai))/,
    hint: `Set OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental and ${CAPTURE_CONTENT}=span_only.`,
  },
  {
    scope:
      /^@opentelemetry\/instrumentation-(openai|aws-sdk)|^opentelemetry\.instrumentation\.botocore|^io\.opentelemetry\./,
    hint: `Set ${CAPTURE_CONTENT}=true, and export OpenTelemetry logs to the analyzer as well as spans.`,
  },
  {
    scope: /^@traceloop\/instrumentation-langchain/,
    hint: 'Start one span around the loop, so that its tool spans are in its trace, and set TRACELOOP_TRACE_CONTENT=true.',
  },
  { scope: /^openinference\.instrumentation\.smolagents/, atCap: 'signals', losesSpanOnModelError: true },
  { scope: /crewai/, atCap: 'forces-answer', lacksModelSpans: true },
  {
    scope:
      /openai[-_.]agents|agno|langgraph|smolagents|llama[-_]?index|^strands|^pydantic-ai|^gcp\.vertex\.agent|google_adk/,
    atCap: 'signals',
  },
];

const frameworkByScope = new GenerationalMap<string, Framework | undefined>(MAX_CACHED_SCOPE_COUNT);

export function findFramework(scope: string | undefined): Framework | undefined {
  if (scope === undefined) return undefined;
  if (!frameworkByScope.has(scope)) {
    frameworkByScope.set(
      scope,
      FRAMEWORKS.find((framework) => framework.scope.test(scope)),
    );
  }
  return frameworkByScope.get(scope);
}
