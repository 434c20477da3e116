import { readFileSync } from 'node:fs';
import { type Config, ConfigError, DEFAULT_CONFIG, parseConfig } from '@loopledger/ledger';
import { getEnumVariable, getEnvironmentVariable } from './environment.ts';

export interface Settings {
  config: Config;
  /** The task class of runs that state none. */
  taskClass?: string;
  tenant?: string;
  /** The id of the process's first top-level run, so that a restarted job resumes it. */
  firstRunId?: string;
  /** Whether the start of a run's prompt may leave the process as `loop.objective`. */
  captureContent?: boolean;
}

/** The analyzer's base URL. Throws a ConfigError if `LOOPLEDGER_ENDPOINT` is not an HTTP URL. */
export function getAnalyzerEndpoint(): string | undefined {
  const value = getEnvironmentVariable('LOOPLEDGER_ENDPOINT');
  if (value === undefined || /^https?:$/.test(URL.parse(value)?.protocol ?? '')) return value;
  throw new ConfigError(`LOOPLEDGER_ENDPOINT: expected a URL such as http://localhost:4318, but got "${value}"`);
}

function readConfigFile(): Config {
  const path = getEnvironmentVariable('LOOPLEDGER_CONFIG');
  if (!path) return DEFAULT_CONFIG;
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    throw new ConfigError(`LOOPLEDGER_CONFIG: cannot read ${path}: ${(error as Error).message}`);
  }
  return parseConfig(text, path);
}

function getMode(): Config['mode'] | undefined {
  const value = getEnumVariable('LOOPLEDGER_MODE');
  if (value === undefined || value === 'observe' || value === 'enforce') return value;
  throw new ConfigError(`LOOPLEDGER_MODE: expected observe or enforce, but got "${value}"`);
}

function getMaxTurns(): number | undefined {
  const value = getEnvironmentVariable('LOOPLEDGER_MAX_TURNS');
  if (value === undefined) return undefined;
  if (/^[1-9]\d{0,14}$/.test(value)) return Number(value);
  throw new ConfigError(`LOOPLEDGER_MAX_TURNS: expected a whole number from 1, but got "${value}"`);
}

/** Variables overrule the config. Throws a ConfigError that names the variable or key that is invalid. */
export function loadSettings(config: Config = readConfigFile()): Settings {
  getAnalyzerEndpoint();
  const maxTurns = getMaxTurns();
  return {
    config: {
      ...config,
      mode: getMode() ?? config.mode,
      budget: maxTurns ? { ...config.budget, max_turns: maxTurns } : config.budget,
    },
    taskClass: getEnvironmentVariable('LOOPLEDGER_TASK_CLASS'),
    tenant: getEnvironmentVariable('LOOPLEDGER_TENANT'),
    firstRunId: getEnvironmentVariable('LOOPLEDGER_RUN_ID'),
    captureContent: /^(true|span_only|span_and_event)$/i.test(
      getEnvironmentVariable('OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT') ?? '',
    ),
  };
}
