import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ANALYZER_CLI, REGISTER, runNode } from '../../examples/support/child.ts';
import { serveOnLoopback } from '../../examples/support/loopback.ts';
import { type ModelRequest, startModelServer } from '../../examples/support/model-server.ts';
import { installPackages } from '../apps/support/harness.ts';
import { type CapturedSpan, type OtlpCapture, startOtlpCapture } from '../support/otlp-capture.ts';
import type { Case, NamedDriver } from './cases.ts';
import type { JobReport, Plan } from './types.ts';

export interface AppOptions {
  /** Node's arguments. Defaults to `REGISTER`; `[]` runs the app without us. */
  nodeArgs?: string[];
  env?: Record<string, string | undefined>;
  /** Written to a file that `LOOPLEDGER_CONFIG` names. */
  config?: Record<string, unknown>;
  commonjs?: boolean;
}

/** The requests, spans and results of one case. */
export interface Observation extends JobReport {
  requests: ModelRequest[];
  spans: CapturedSpan[];
  /** What `analyze --format json` made of those spans, or its `failure`. */
  analyzed: Record<string, unknown>[];
}

export interface AppRun {
  /** By case id. */
  cases: Map<string, Observation>;
  /** The OTLP/JSON requests, as sent. */
  payloads: string[];
  stdout: string;
  stderr: string;
}

const getCaseId = ({ prompt }: ModelRequest) => /\[(.+?, (?:plain|streaming))\]/.exec(prompt)?.[1];

/** Runs the cases, one after another, in one child process on a fresh scripted model. */
export async function runApp(driver: NamedDriver, cases: Case[], options: AppOptions = {}): Promise<AppRun> {
  const directory = await mkdtemp(join(tmpdir(), 'loopledger-conformance-'));
  const { model, hung } = await startModel(cases);
  const capture = await startOtlpCapture();
  const write = async (name: string, content: unknown) => {
    await writeFile(join(directory, name), JSON.stringify(content));
    return join(directory, name);
  };
  try {
    const plan: Plan = {
      driver: driver.name,
      jobs: cases.map(({ id, mode, scenario }) => ({
        id,
        stream: mode === 'streaming',
        settings: scenario.settings ?? {},
      })),
      hungUrl: hung.url,
      reportFile: join(directory, 'report.json'),
      loaderFile: driver.packages && (await installLoader(driver)),
    };
    const entry = fileURLToPath(new URL(options.commonjs ? 'app/commonjs.cjs' : 'app/esm.mjs', import.meta.url));
    const env = {
      ...model.env,
      ...capture.env,
      OTEL_SERVICE_NAME: driver.name,
      JOB_TIMEOUT_MS: process.env.JOB_TIMEOUT_MS,
      LOOPLEDGER_CONFIG: options.config && (await write('config.json', options.config)),
      ...driver.env,
      ...options.env,
    };
    const args = [...(options.nodeArgs ?? REGISTER), entry, await write('plan.json', plan)];
    const { code, stdout, stderr } = await runNode(args, { env });
    if (code !== 0) throw new Error(`The ${driver.name} app ended with code ${code}:\n${stderr}`);

    const reports: JobReport[] = JSON.parse(await readFile(plan.reportFile, 'utf8'));
    const analyzed = await analyzeCapture(capture, directory);
    const observations = cases.map(({ id }, index): [string, Observation] => {
      const spans = selectSpans(capture.spans, reports[index].startedAt, reports[index + 1]?.startedAt);
      const traces = new Set(spans.map((span) => span.traceId));
      const requests = model.requests.filter((request) => getCaseId(request) === id);
      return [
        id,
        {
          ...reports[index],
          requests,
          spans,
          analyzed: analyzed.filter((run) => run.failure || traces.has(run.trace_id)),
        },
      ];
    });
    return { cases: new Map(observations), payloads: capture.payloads, stdout, stderr };
  } finally {
    await Promise.all([model.close(), hung.close(), capture.close(), rm(directory, { recursive: true })]);
  }
}

/** Installs `driver.packages`, and returns a module beside them that imports a specifier. */
async function installLoader({ name, packages }: NamedDriver): Promise<string> {
  const directory = await installPackages(name, packages);
  const [temporaryFile, file] = [`${randomUUID()}.tmp`, 'load.mjs'].map((each) => join(directory, each));
  // Another app may be reading `file`.
  await writeFile(temporaryFile, 'export default (specifier) => import(specifier);');
  await rename(temporaryFile, file);
  return file;
}

/** The scripted model, and a server that tells the app when the model has left one of its requests hanging. */
async function startModel(cases: Case[]) {
  const byId = new Map(cases.map(({ id, scenario }) => [id, { ...scenario, hang: Promise.withResolvers<boolean>() }]));
  const model = await startModelServer(async (request) => {
    const { script, hang } = byId.get(getCaseId(request));
    const reply = await script(request);
    if (reply.fault === 'hang') hang.resolve(request.stream);
    return reply;
  });
  const hung = await serveOnLoopback(async (request, response) => {
    const stream = await byId.get(decodeURIComponent(request.url.slice(1))).hang.promise;
    response.end(JSON.stringify({ stream }));
  });
  return { model, hung };
}

/** Returns the spans of the traces that began at or after `fromMs` and before `toMs`. */
function selectSpans(spans: CapturedSpan[], fromMs: number, toMs = Number.POSITIVE_INFINITY): CapturedSpan[] {
  return [...Map.groupBy(spans, (span) => span.traceId).values()]
    .filter((trace) => {
      const began = Math.min(...trace.map((span) => Number(span.start / 1_000_000n)));
      return began >= fromMs && began < toMs;
    })
    .flat();
}

async function analyzeCapture(capture: OtlpCapture, directory: string): Promise<Observation['analyzed']> {
  if (capture.payloads.length === 0) return [];
  const file = join(directory, 'traces.jsonl');
  await capture.save(file);
  const { code, stdout, stderr } = await runNode([ANALYZER_CLI, 'analyze', file, '--format', 'json']);
  return code === 0 ? JSON.parse(stdout).runs : [{ failure: stderr }];
}
