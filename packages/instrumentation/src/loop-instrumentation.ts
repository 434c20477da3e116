import { type ConfigInput, validateConfig } from '@loopledger/ledger';
import type { TracerProvider } from '@opentelemetry/api';
import { loadSettings } from './common/settings.ts';
import { installHooks } from './install.ts';
import { getRecorder } from './recorder/global.ts';
import type { LoopRecorder } from './recorder/recorder.ts';
import { SCOPE } from './tracing/tracing.ts';

export interface LoopInstrumentationConfig {
  /** Defaults to true. */
  enabled?: boolean;
  /** The task class of runs that state none. Overrules `LOOPLEDGER_TASK_CLASS`. */
  taskClass?: string;
  /** What the config file would hold. Replaces `LOOPLEDGER_CONFIG`. */
  config?: ConfigInput;
}

function configureRecorder({ config, taskClass }: LoopInstrumentationConfig): LoopRecorder {
  if (!config && !taskClass) return getRecorder();
  const settings = loadSettings(config && validateConfig(config, 'LoopInstrumentation config'));
  return getRecorder({ ...settings, taskClass: taskClass ?? settings.taskClass });
}

/** For `NodeSDK`'s `instrumentations`, or `registerInstrumentations`. Construct it before any framework loads. */
export class LoopInstrumentation {
  readonly instrumentationName: string = SCOPE.name;
  readonly instrumentationVersion: string = SCOPE.version;
  readonly #recorder: LoopRecorder;
  #config: LoopInstrumentationConfig;

  constructor(config: LoopInstrumentationConfig = {}) {
    this.#config = { enabled: true, ...config };
    this.#recorder = configureRecorder(config);
    if (config.enabled !== false) this.enable();
  }

  enable(): void {
    this.#recorder.enabled = true;
    installHooks(this.#recorder);
  }

  disable(): void {
    this.#recorder.enabled = false;
  }

  setTracerProvider(provider: TracerProvider): void {
    // NodeSDK passes the API's proxy before it has a provider behind it. The global one is looked up for each run.
    this.#recorder.provider = 'getDelegate' in provider ? undefined : provider;
    this.#recorder.watchProvider();
  }

  /** The analyzer makes the metrics. */
  setMeterProvider(): void {}

  getConfig(): LoopInstrumentationConfig {
    return this.#config;
  }

  setConfig(config: LoopInstrumentationConfig): void {
    configureRecorder(config);
    this.#config = { enabled: true, ...config };
  }
}
