import type { Problem } from '@loopledger/ledger';
import { TOKEN_VARIABLES } from '../../receive/access.ts';
import { formatQuantity } from '../../report/format.ts';
import type { AnalyzerCheck } from './analyzer-check.ts';
import type { DestinationStatus, EventSummary, LimitStatus, RunGroup } from './event-summary.ts';
import type { AppExit } from './run-app.ts';

/** The output of `doctor --format json`. */
export interface DoctorReport {
  exit: AppExit;
  /** Empty if the instrumentation was not loaded. */
  runtimes: string[];
  mode: 'observe' | 'enforce';
  hooks: { name: string; version: string | null; hooked: boolean }[];
  runs: RunGroup[];
  calls_outside_runs: { provider: string | null; model: string | null; reason: string; calls: number }[];
  limits: { name: string; value: number | string | null; framework: string; binds: boolean; reason: string | null }[];
  destinations: DestinationStatus[];
  analyzer: AnalyzerCheck | null;
  warnings: string[];
  problems: Problem[];
}

const NOT_LOADED: Problem = {
  cause: 'The command did not load the instrumentation.',
  fix: 'Start Node.js with --import @loopledger/instrumentation/register, or import that first in a bundle.',
};
const OBSERVE_REASON = 'only observed: set LOOPLEDGER_MODE=enforce';
const AUTHORIZATION_ERROR = /^HTTP 40[13]|^gRPC status (7|16)$/;

const EXPORT_FIXES: readonly (readonly [error: RegExp, fix: string])[] = [
  [AUTHORIZATION_ERROR, `Set ${TOKEN_VARIABLES.send} with LOOPLEDGER_ENDPOINT, or else OTEL_EXPORTER_OTLP_HEADERS.`],
  [/^HTTP 40[45]/, 'Give LOOPLEDGER_ENDPOINT or OTEL_EXPORTER_OTLP_ENDPOINT the base URL of an OTLP/HTTP receiver.'],
  [/^HTTP 4(00|15)|^HPE_/, 'Set OTEL_EXPORTER_OTLP_PROTOCOL to the protocol of that port: http/protobuf or grpc.'],
  [/CERT|SSL|SIGNATURE/, "Set NODE_EXTRA_CA_CERTS to the file with the endpoint's certificate authority."],
  [/^HTTP (429|5)|queue is full|timed out/, 'The endpoint is overloaded or failing: see its log.'],
];
const DEFAULT_EXPORT_FIX = 'Start the analyzer with "loopledger serve", or set LOOPLEDGER_ENDPOINT to its URL.';

/** These always fail on Bun and inside a bundle, where runs are still recorded and limited at the transport. */
const isLoaderHook = ({ name }: { name: string }): boolean => name === 'import' || name === 'require';

function findRunProblems(summary: EventSummary, runs: RunGroup[], exit: AppExit): Problem[] {
  const problems: Problem[] = [];
  const openCount = runs.reduce((sum, group) => sum + (group.stop_reason === 'open' ? group.runs : 0), 0);
  if (runs.length === 0) {
    problems.push({
      cause: `No run was recorded${exit.code ? `, and the command exited with code ${exit.code}` : ''}.`,
      fix: 'Make the app run its agent while doctor watches it. Wrap a loop that is still not seen in runLoop().',
    });
  }
  if (openCount > 0) {
    problems.push({
      cause: `${formatQuantity(openCount, 'run')} never ended, since the process or thread was killed.`,
      fix: 'Let runs finish before stopping the app, or call process.exit() in its signal handler.',
    });
  }
  if (summary.abandonedRunCount > 0) {
    problems.push({
      cause: `The app left ${formatQuantity(summary.abandonedRunCount, 'run')} unfinished, which counts as unknown.`,
      fix: "Read each stream to its end. If the app's own loop stops at a cap, set LOOPLEDGER_MAX_TURNS to that cap.",
    });
  }
  return problems;
}

function findDeliveryProblems(destinations: DestinationStatus[], analyzer: AnalyzerCheck | undefined): Problem[] {
  if (destinations.length === 0) {
    const fix = 'Set LOOPLEDGER_ENDPOINT, or unset OTEL_SDK_DISABLED and OTEL_TRACES_EXPORTER.';
    return [{ cause: 'The instrumentation exports to no endpoint.', fix }];
  }
  const problems = destinations.flatMap(({ url, error, delivered_spans }): Problem[] => {
    if (error) {
      const fix = EXPORT_FIXES.find(([pattern]) => pattern.test(error))?.[1] ?? DEFAULT_EXPORT_FIX;
      return [{ cause: `Spans were not delivered to ${url}: ${error}.`, fix }];
    }
    const fix = 'Set LOOPLEDGER_ENDPOINT, which no sampler affects. Call flush() before the process is killed.';
    return delivered_spans > 0 ? [] : [{ cause: `No span was sent to ${url}.`, fix }];
  });
  return problems.length > 0 || !analyzer ? problems : findAnalyzerProblems(analyzer);
}

function findAnalyzerProblems({ url, error, is_configured, checked_runs, found_runs }: AnalyzerCheck): Problem[] {
  if (error) {
    const fix = AUTHORIZATION_ERROR.test(error)
      ? `Set ${TOKEN_VARIABLES.read}${is_configured ? '' : ", and pass the analyzer's URL as --analyzer"}.`
      : "Pass the analyzer's URL as --analyzer, or set LOOPLEDGER_ENDPOINT to it.";
    return [{ cause: `Cannot tell whether an analyzer has the runs: ${url} gave ${error}.`, fix }];
  }
  if (found_runs === checked_runs) return [];
  const fix = 'Set LOOPLEDGER_ENDPOINT to its URL, or fix the sampling and routing between the app and the analyzer.';
  return [{ cause: `The analyzer at ${url} has ${found_runs} of the latest ${checked_runs} runs.`, fix }];
}

function findProblems(summary: EventSummary, runs: RunGroup[], exit: AppExit, analyzer?: AnalyzerCheck): Problem[] {
  if (summary.runtimes.size === 0) return [NOT_LOADED];
  const problems = [
    ...[...summary.hooks.values().filter((hook) => !isLoaderHook(hook)), ...summary.limits.values()].flatMap(
      ({ problem }) => problem ?? [],
    ),
    ...findRunProblems(summary, runs, exit),
    ...(runs.length > 0 ? findDeliveryProblems([...summary.destinations.values()], analyzer) : []),
  ];
  return [...new Map(problems.map((problem) => [problem.cause, problem])).values()];
}

function toLimitRow({ name, value, framework, problem, isEnforced }: LimitStatus): DoctorReport['limits'][number] {
  const reason = problem?.cause ?? (isEnforced ? null : OBSERVE_REASON);
  return { name, value: value ?? null, framework, binds: reason === null, reason };
}

export function buildReport(summary: EventSummary, exit: AppExit, analyzer?: AnalyzerCheck): DoctorReport {
  const runs = summary.finish();
  return {
    exit,
    runtimes: [...summary.runtimes],
    mode: summary.isEnforced ? 'enforce' : 'observe',
    hooks: Array.from(summary.hooks.values(), ({ name, version = null, problem }) => ({
      name,
      version,
      hooked: !problem,
    })),
    runs,
    calls_outside_runs: Array.from(
      summary.callsOutsideRuns.values(),
      ({ provider = null, model = null, reason, count }) => ({
        provider,
        model,
        reason,
        calls: count,
      }),
    ),
    limits: Array.from(summary.limits.values(), toLimitRow),
    destinations: [...summary.destinations.values()],
    analyzer: analyzer ?? null,
    warnings: [
      ...summary.hooks
        .values()
        .filter(isLoaderHook)
        .flatMap(({ problem }) => (problem ? [`${problem.cause}. ${problem.fix}`] : [])),
      ...summary.warnings.values(),
    ],
    problems: findProblems(summary, runs, exit, analyzer),
  };
}
