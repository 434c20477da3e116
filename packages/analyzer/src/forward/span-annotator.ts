import { LOOP } from '@loopledger/ledger';
import type { TraceView } from '../ingest/forwarder.ts';
import type { Run } from '../judge/trace.ts';
import type { SpanFact } from '../model/fact.ts';
import type { RunRecord, TurnRecord } from '../model/run-record.ts';
import type { DerivedAttributes } from '../otlp/codec.ts';
import type { Span } from '../otlp/span.ts';

type Values = [key: string, value: string | number | boolean | null | undefined][];

function getStallValues({ stall }: RunRecord): Values {
  return [
    [LOOP.stallKind, stall?.kind],
    [LOOP.stallSince, stall?.since_iteration],
    [LOOP.stallDetectedAt, stall?.detected_at_iteration],
  ];
}

function getTurnValues(run: RunRecord, turn: TurnRecord): Values {
  const isInFirstStall = !turn.allowed_next && turn.iteration < (run.stall?.recovered_at_iteration ?? Infinity);
  return [
    [LOOP.deltaKind, turn.delta_kind],
    [LOOP.stopReason, turn === run.turns.at(-1) ? run.stop_reason : 'continue'],
    [LOOP.allowedNext, turn.allowed_next],
    [LOOP.enforced, false],
    [LOOP.explanation, turn.explanation],
    [LOOP.repeatsIteration, turn.repeats_iteration],
    ...(isInFirstStall ? getStallValues(run) : []),
  ];
}

function getRunValues(run: RunRecord): Values {
  const last = run.turns.at(-1);
  return [
    [LOOP.iteration, run.iterations || undefined],
    [LOOP.deltaKind, last?.delta_kind ?? 'unknown'],
    [LOOP.stopReason, run.stop_reason],
    [LOOP.allowedNext, last?.allowed_next ?? true],
    [LOOP.enforced, false],
    [LOOP.taskClass, run.task_class],
    [LOOP.parentRunId, run.parent_run_id],
    [LOOP.runIterations, run.iterations],
    [LOOP.runToolCalls, run.tool_calls],
    [LOOP.runJudged, run.judged],
    [LOOP.runStalled, run.stalled],
    [LOOP.runInferred, run.inferred || undefined],
    [LOOP.budgetResource, run.budget?.resource],
    [LOOP.budgetLimit, run.budget?.limit],
    [LOOP.budgetSpent, run.budget?.spent],
    [LOOP.stallRecoveredAt, run.stall?.recovered_at_iteration],
    ...getStallValues(run),
  ];
}

type ViewFinder = (span: Pick<SpanFact, 'id' | 'parent'>) => TraceView | undefined;

export interface Annotation {
  /** Never holds a key that the span has. */
  attributes: DerivedAttributes;
  /** False while later spans may add attributes. */
  isComplete: boolean;
  isRunSpan?: boolean;
}

type Derived = Omit<Annotation, 'attributes'> & { values: Values };

const NOTHING_TO_ADD: Derived = { values: [], isComplete: true };

/** Derives the `loop.*` attributes of one trace's spans from what is known now. */
export class SpanAnnotator {
  readonly #findView: ViewFinder;
  /** The traces that were assembled only for this annotator. */
  readonly #assembledViews = new Set<TraceView>();
  /** A large trace is released over some time, in which a run may finish. */
  readonly #records = { open: new WeakMap<Run, RunRecord>(), finished: new WeakMap<Run, RunRecord>() };

  /** `findView` may read from disk, so it is called only for a span that lacks `loop.run.id`. */
  constructor(findView: ViewFinder) {
    this.#findView = findView;
  }

  annotate(span: Span): Annotation {
    const { values, isComplete, isRunSpan } = span.attributes.has(LOOP.runId)
      ? NOTHING_TO_ADD
      : this.#deriveValues(span);
    const attributes = values.filter(
      (entry): entry is DerivedAttributes[number] =>
        entry[1] !== undefined && entry[1] !== null && !span.attributes.has(entry[0]),
    );
    return { attributes, isComplete, isRunSpan };
  }

  /** An assembly that outlives its use is promoted to the old generation, and counts against the traces' memory. */
  releaseAssemblies(): void {
    for (const view of this.#assembledViews) view.releaseAssembly();
  }

  #deriveValues({ spanId, parentSpanId }: Span): Derived {
    const trace = this.#findView({ id: spanId, parent: parentSpanId });
    if (!trace) return NOTHING_TO_ADD;
    if (!trace.isAssembled) this.#assembledViews.add(trace);
    const { assembly } = trace;
    const position = assembly.getSpanPosition(spanId);
    if (!position?.isRunSpan && (assembly.findSpan(spanId)?.kind ?? 'link') === 'link') return NOTHING_TO_ADD;
    const hasFinished = position !== undefined && trace.hasFinished(position.run);
    if (!position || (position.run.tentative && !hasFinished)) return { values: [], isComplete: false };

    const values: Values = [
      [LOOP.runId, position.run.id],
      [LOOP.iteration, position.iteration],
    ];
    if (position.isRunSpan && !hasFinished) return { values, isComplete: false, isRunSpan: true };
    const record = hasFinished
      ? this.#records.finished.getOrInsertComputed(position.run, (run) => run.close())
      : this.#records.open.getOrInsertComputed(position.run, (run) => run.open());
    if (position.isRunSpan) return { values: values.concat(getRunValues(record)), isComplete: true };
    // A resumed run's turns do not start at 1.
    const turn = position.iteration && record.turns[position.iteration - (record.turns[0]?.iteration ?? 1)];
    if (!turn) return { values, isComplete: hasFinished };
    return {
      values: position.carriesVerdict ? values.concat(getTurnValues(record, turn)) : values,
      isComplete: true,
    };
  }
}
