import { IdMap } from '../common/id-map.ts';
import type { SpanFact } from '../model/fact.ts';
import { CallGroup } from './group.ts';

const getKey = (id: string, attempt: number): string => (attempt === 1 ? id : `${id}\0${attempt}`);

/** The runs whose spans carry `loop.run.id`, and so need no tree to be found by. */
export class StatedRuns {
  readonly #runs = new IdMap<CallGroup>();
  /** A trace's spans are mostly of one run. */
  #latest: CallGroup | undefined;

  listGroups(): CallGroup[] {
    return this.#runs.listValues();
  }

  getGroup({ loop }: SpanFact): CallGroup | undefined {
    return loop?.run ? this.#runs.get(getKey(loop.run, loop.attempt ?? 1)) : undefined;
  }

  /** Gives the span's run, or undefined if it names none. */
  add(fact: SpanFact): CallGroup | undefined {
    const { loop, kind } = fact;
    if (!loop?.run) return undefined;
    const run = this.#open(loop.run, loop.attempt ?? 1);
    run.addFact(fact);
    if (loop.iteration) run.iterationSpans.push(fact);
    if (loop.iteration && !fact.dialect) return run;
    if (kind === 'model') run.addModel({ fact, tools: [] });
    else if (kind === 'tool') run.addTool(fact);
    else if (kind === 'agent' && !run.span?.loop?.totals) run.span = fact;
    return run;
  }

  #open(id: string, attempt: number): CallGroup {
    if (this.#latest?.id === id && this.#latest.attempt === attempt) return this.#latest;
    const key = getKey(id, attempt);
    const run = this.#runs.get(key) ?? new CallGroup();
    run.id = id;
    run.attempt = attempt;
    run.isStated = true;
    this.#runs.set(key, run);
    this.#latest = run;
    return run;
  }
}
