import { randomUUID } from 'node:crypto';
import { isMainThread } from 'node:worker_threads';
import { type Config, DEFAULT_TASK_CLASS, endsRun, LOOP } from '@loopledger/ledger';
import { resolveBudget } from '@loopledger/ledger/budget';
import { ProxyTracerProvider, propagation, type TracerProvider, trace } from '@opentelemetry/api';
import { reportDiagnostic } from '../common/diagnostics.ts';
import { runSafely, warnOnce } from '../common/log.ts';
import { claimRunId } from '../common/run-id-claim.ts';
import type { Settings } from '../common/settings.ts';
import { ControllerFactory } from '../control/controller-factory.ts';
import type { RunOptions } from '../core/control.ts';
import type { FlushTrigger, Recorder, Run, RunStart, Scope } from '../core/run.ts';
import { getWaitUntil, IS_LAMBDA } from '../export/serverless.ts';
import { type RunIdentity, toIdentifier } from '../tracing/attributes.ts';
import { RunSpans } from '../tracing/run-spans.ts';
import { getActiveContext, getAppProvider, getTracer } from '../tracing/tracing.ts';
import { PeerWatcher } from '../tracing/watcher.ts';
import { privateExporter } from './exporter.ts';
import { notifyFlushListeners, onFlush } from './flush-listeners.ts';
import { addOpenRun, removeOpenRun } from './open-runs.ts';
import { PausedRuns } from './paused-runs.ts';
import { RecordedRun } from './run.ts';
import { runContextStorage } from './scope.ts';
import { closeRuns, onShutdown } from './shutdown.ts';

const getCurrentScope = (): Scope | undefined => runContextStorage.getStore()?.scope;

const getBaggageValue = (key: string): string | undefined =>
  propagation.getBaggage(getActiveContext())?.getEntry(key)?.value || undefined;

const watcher = new PeerWatcher(
  () => {
    const scope = getCurrentScope();
    return scope && { owner: (scope.run as RecordedRun).spans.peers, inTool: scope.inside === 'tool' };
  },
  { onFlush: () => notifyFlushListeners('provider'), onShutdown: closeRuns },
);

const NOOP_PROVIDER = new ProxyTracerProvider();

/** The task class that baggage held when each run started, which its children must not inherit. */
const baggageClasses = new WeakMap<Run, string>();

export class LoopRecorder implements Recorder {
  enabled = true;
  /** Replaces the app's global provider. */
  provider: TracerProvider | undefined;
  readonly getScope = getCurrentScope;
  readonly getRunOptions = (): RunOptions | undefined => runContextStorage.getStore()?.options;
  readonly runSafely = runSafely;
  readonly warnOnce = warnOnce;
  readonly onShutdown = onShutdown;
  readonly onFlush = onFlush;
  readonly #paused = new PausedRuns();
  #settings: Settings;
  #control: ControllerFactory;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#control = new ControllerFactory(settings.config, warnOnce);
  }

  get config(): Config {
    return this.#settings.config;
  }

  get control(): ControllerFactory {
    return this.#control;
  }

  get enforced(): boolean {
    return this.#control.enforced;
  }

  get isServerless(): boolean {
    return IS_LAMBDA || !isMainThread || runSafely(getWaitUntil) !== undefined;
  }

  /** Applies to the runs that start from now on. */
  configure(settings: Settings): void {
    this.#settings = settings;
    this.#control = new ControllerFactory(settings.config, warnOnce);
  }

  endsRun(tool: string): boolean {
    return endsRun(this.config, tool);
  }

  /** The app's provider as of now, whose spans are watched from here on. */
  watchProvider(): TracerProvider | undefined {
    const provider = this.provider ?? getAppProvider();
    watcher.watch(provider);
    return provider;
  }

  /** Ends the runs that wait only for a timer, and sends what has been recorded so far. */
  flush(trigger: FlushTrigger = 'app'): Promise<void> {
    notifyFlushListeners(trigger);
    return this.#flushOutputs();
  }

  startRun(start: RunStart): Run {
    const scope = getCurrentScope();
    const parent = (start.parent ?? (scope?.inside === 'tool' ? scope.run : undefined)) as RecordedRun | undefined;
    const options = this.#resolveOptions(start, parent);
    const paused = start.resumeKey === undefined ? undefined : this.#paused.take(start.resumeKey);
    const baggageClass = getBaggageValue(LOOP.taskClass);
    const isClassInherited = parent && baggageClasses.get(parent) === baggageClass;
    const ownClass = options.taskClass || paused?.identity.taskClass || (isClassInherited ? undefined : baggageClass);
    const identity: RunIdentity = {
      id: options.id ?? paused?.identity.id ?? randomUUID(),
      attempt: 1,
      name: start.name,
      taskClass: ownClass || this.#settings.taskClass || start.name || DEFAULT_TASK_CLASS,
      parentId: parent?.id,
      tenant: toIdentifier(options.tenant) ?? paused?.identity.tenant ?? parent?.identity.tenant,
      conversationId:
        toIdentifier(options.conversationId ?? start.conversationId) ??
        paused?.identity.conversationId ??
        parent?.identity.conversationId,
      enforced: this.enforced && !start.isObserveOnly,
    };
    const { framework, unsupported } = start;
    // Taken now, since a stream may end outside the request's async context.
    const waitUntil = parent ? undefined : runSafely(getWaitUntil);
    reportDiagnostic?.({
      type: 'run-start',
      id: identity.id,
      framework,
      taskClass: identity.taskClass,
      isEnforced: identity.enforced,
    });
    const run: RecordedRun = new RecordedRun({
      config: this.config,
      identity,
      objective: options.objective ?? (this.#settings.captureContent ? start.prompt : undefined),
      cap: start.cap,
      spans: this.#startSpans(start, identity, parent),
      getMaxTurns: () => resolveBudget(this.config, identity.taskClass, options.budget).max_turns,
      createController: (controlled) =>
        this.#control.start({
          run: controlled,
          framework,
          taskClass: identity.taskClass,
          options,
          parent: parent?.controller,
          previous: paused?.controller,
          unsupported,
        }),
      onEnd: ({ resumeKey }) => {
        removeOpenRun(run);
        if (resumeKey === undefined) return;
        this.#paused.add(resumeKey, { identity, snapshot: run.snapshot(), controller: run.controller });
      },
      onClose: () => {
        if (parent) return;
        privateExporter.onRunEnd();
        waitUntil?.(this.#flushOutputs());
      },
    });
    addOpenRun(run);
    if (paused?.identity.id === run.id) {
      run.restore(paused.snapshot, { attempt: paused.identity.attempt + 1, iterations: paused.snapshot.iterations });
    } else if (start.readPastTurns && options.id === undefined) {
      runSafely(() => run.replay(start.readPastTurns?.() ?? []));
    }
    run.spans.tentative = start.tentative === true && !paused;
    if (parent) parent.spans.tentative = false;
    if (baggageClass) baggageClasses.set(run, baggageClass);
    return run;
  }

  async #flushOutputs(): Promise<void> {
    const provider = this.provider ?? getAppProvider();
    // First the provider: what its exporter fails to send goes to the private exporter.
    await Promise.allSettled([this.control.flush(), watcher.flushProvider(provider)]);
    await privateExporter.flush();
  }

  /** Only a top-level run takes a tenant and an id from baggage or the environment. */
  #resolveOptions(start: RunStart, parent: Run | undefined): RunOptions {
    const options = { ...runContextStorage.getStore()?.options, ...start.options };
    if (parent) return options;
    options.tenant ??= getBaggageValue(LOOP.tenant) ?? this.#settings.tenant;
    const { firstRunId } = this.#settings;
    this.#settings.firstRunId = undefined;
    if (firstRunId !== undefined && claimRunId(firstRunId)) options.id ??= firstRunId;
    return options;
  }

  #startSpans({ framework, detached }: RunStart, run: RunIdentity, parent: RecordedRun | undefined): RunSpans {
    const current = runContextStorage.getStore();
    const isInParentTool = current?.scope?.inside === 'tool' && current.scope.run === parent;
    const parentHandle = parent?.spans.getHandle('tool', isInParentTool ? current.call : undefined);
    let parentContext = getActiveContext();
    // Inside the parent's tool, an active span is that tool's or one that the app opened beneath it.
    if (parentHandle && !(isInParentTool && trace.getSpan(parentContext))) {
      parentContext = trace.setSpan(parentContext, parentHandle.span);
    }
    const depth = parent ? parent.spans.peers.depth + 1 : 0;
    const createSpans = (provider: TracerProvider | undefined): RunSpans =>
      new RunSpans({
        tracer: getTracer(provider ?? NOOP_PROVIDER),
        selectSink: (runSpan) => runSafely(() => privateExporter.selectSink(provider, runSpan)),
        parentContext,
        parentHandle,
        run,
        framework,
        depth,
        watcher,
      });
    // Limits must hold even if a sampler or a processor of the app's throws.
    const spans = runSafely(() => createSpans(this.watchProvider())) ?? createSpans(undefined);
    if (detached) watcher.expectRunSpan(spans.peers);
    return spans;
  }
}
