import { cp, mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { ANALYZER_CLI, type ChildResult, runNode } from '../../../examples/support/child.ts';
import { type ModelRequest, type Script, startModelServer } from '../../../examples/support/model-server.ts';
import { installOnce } from '../../stack/tools/install.ts';
import { type CapturedSpan, type OtlpCapture, startOtlpCapture } from '../../support/otlp-capture.ts';

const INSTRUMENTATION_DIRECTORY = fileURLToPath(new URL('../../../packages/instrumentation', import.meta.url));

/** Node's arguments that preload this checkout's build, from any working directory. */
export const PRELOAD = ['--import', pathToFileURL(join(INSTRUMENTATION_DIRECTORY, 'dist/register.js')).href];

export interface App extends AsyncDisposable {
  /** The app's working directory, from which its packages and `@loopledger/instrumentation` resolve. */
  directory: string;
  remove(): Promise<void>;
}

export interface RunAppOptions {
  /** Node's arguments, such as `[...PRELOAD, 'agent.mjs']`. */
  args?: string[];
  /** Replaces `args` for an app that is not one Node process, such as Bun or a server with a client. */
  execute?(env: Record<string, string | undefined>): Promise<ChildResult>;
  script: Script;
  /** Added to the variables that point at the scripted model and the OTLP capture. `undefined` removes one. */
  env?: Record<string, string | undefined>;
  /** Written to the file that `LOOPLEDGER_CONFIG` names. */
  config?: object;
}

export interface AppResult extends ChildResult {
  requests: ModelRequest[];
  spans: CapturedSpan[];
  /** `runs` of `loopledger analyze --format json` on `spans`. */
  runs: Record<string, unknown>[];
}

/** Installs `dependencies` (name to exact version) once into the user's cache, and returns the directory. */
export function installPackages(name: string, dependencies: Record<string, string>): Promise<string> {
  const script = `printf %s "$INPUT" > package.json
npm install --ignore-scripts --legacy-peer-deps --no-audit --no-fund --loglevel=error`;
  return installOnce(`app-${name}`, script, JSON.stringify({ private: true, dependencies }));
}

/** Copies `sourceDirectory` to a temporary directory beside the installed `dependencies`. */
export async function createApp(
  name: string,
  dependencies: Record<string, string>,
  sourceDirectory: string | URL,
): Promise<App> {
  const directory = await mkdtemp(join(await installPackages(name, dependencies), 'app-'));
  await cp(sourceDirectory, directory, { recursive: true });
  await mkdir(join(directory, 'node_modules/@loopledger'), { recursive: true });
  await symlink(INSTRUMENTATION_DIRECTORY, join(directory, 'node_modules/@loopledger/instrumentation'));
  const remove = () => rm(directory, { recursive: true, force: true });
  return { directory, remove, [Symbol.asyncDispose]: remove };
}

/** Runs `app` to its end on a new scripted model, and analyzes the spans that it exported. */
export async function runApp(app: Pick<App, 'directory'>, options: RunAppOptions): Promise<AppResult> {
  const { args = [], execute = (env) => runNode(args, { env, cwd: app.directory }), script, config } = options;
  const outputDirectory = await mkdtemp(join(tmpdir(), 'loopledger-app-'));
  const [model, capture] = await Promise.all([startModelServer(script), startOtlpCapture()]);
  try {
    const configFile = config && join(outputDirectory, 'config.json');
    if (configFile) await writeFile(configFile, JSON.stringify(config));
    const result = await execute({ ...model.env, ...capture.env, LOOPLEDGER_CONFIG: configFile, ...options.env });
    const runs = await analyzeCapture(capture, outputDirectory);
    return { ...result, requests: model.requests, spans: capture.spans, runs };
  } finally {
    await Promise.all([model.close(), capture.close(), rm(outputDirectory, { recursive: true })]);
  }
}

async function analyzeCapture(capture: OtlpCapture, outputDirectory: string): Promise<AppResult['runs']> {
  if (capture.payloads.length === 0) return [];
  const file = join(outputDirectory, 'traces.jsonl');
  await capture.save(file);
  const { code, stdout, stderr } = await runNode([ANALYZER_CLI, 'analyze', file, '--format', 'json']);
  if (code !== 0) throw new Error(`loopledger analyze exited with code ${code}:\n${stderr}`);
  return JSON.parse(stdout).runs;
}
