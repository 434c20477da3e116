import { METRICS, RATED, withOriginalLabel } from '../metrics.ts';
import { REPLICAS } from './variables.ts';

const {
  runs,
  iterations,
  stalls,
  stalledRuns,
  unjudged,
  tokens,
  noProgressIterations,
  cost,
  stalledCost,
  unpricedTokens,
} = METRICS;

/** `service` is an operator and a value, such as `=~"$service"`, and `matchers` select by the other labels. */
export interface RunScope {
  readonly service: string;
  readonly matchers: string;
}

/** PromQL for the statistics that several dashboards show. */
export class RunQueries {
  readonly #scope: RunScope;
  readonly #window: string;
  readonly #groups: string;

  constructor(scope: RunScope, window = '$__range', groups = '') {
    this.#scope = scope;
    this.#window = window;
    this.#groups = groups;
  }

  /** The same statistics at each point of a graph, rather than over the whole time range. */
  get overTime(): RunQueries {
    return new RunQueries(this.#scope, '$__rate_interval', this.#groups);
  }

  groupBy(groups: string): RunQueries {
    return new RunQueries(this.#scope, this.#window, groups);
  }

  /** A scrape that adds its own `service` label renames the analyzer's to `exported_service`, so both are read. */
  #sum(metric: string, matchers: string[] = [], rangeFunction?: 'increase' | 'rate'): string {
    const { service } = this.#scope;
    const selectSeries = (serviceMatchers: string) => {
      const selector = `${metric}{${[REPLICAS, serviceMatchers, this.#scope.matchers, ...matchers].join(', ')}}`;
      return rangeFunction ? `${rangeFunction}(${selector}[${this.#window}])` : selector;
    };
    const renamed = selectSeries(`exported_service${service}, exported_service!=""`);
    const series = `${selectSeries(`service${service}, exported_service=""`)} or ${withOriginalLabel(renamed, 'service')}`;
    return this.#groups ? `sum by (${this.#groups}) (${series})` : `sum(${series})`;
  }

  buildIncrease(metric: string, ...matchers: string[]): string {
    return this.#sum(metric, matchers, 'increase');
  }

  buildCount(metric: string, ...matchers: string[]): string {
    return `round(${this.buildIncrease(metric, ...matchers)})`;
  }

  buildRatePerMinute(metric: string): string {
    return `60 * ${this.#sum(metric, [], 'rate')}`;
  }

  /** Zero where there is a whole but no part, and nothing where there is no whole. */
  #buildShare(part: string, whole: string): string {
    return `(${part} or 0 * ${whole}) / (${whole} > 0)`;
  }

  get budgetStopRate(): string {
    return this.#buildShare(
      this.buildIncrease(runs.name, 'stop_reason="budget-exhausted"'),
      this.buildIncrease(runs.name, RATED),
    );
  }

  get unknownShare(): string {
    return this.#buildShare(this.buildIncrease(runs.name, 'stop_reason="unknown"'), this.buildIncrease(runs.name));
  }

  get unjudgedShare(): string {
    return this.#buildShare(this.buildIncrease(unjudged.name), this.buildIncrease(runs.name));
  }

  get wastedTokenShare(): string {
    return this.#buildShare(this.buildIncrease(tokens.name, 'progress="false"'), this.buildIncrease(tokens.name));
  }

  get stepsPerSuccess(): string {
    const sumSuccesses = (part: string) => this.buildIncrease(`${iterations.name}_${part}`, 'stop_reason="success"');
    return `${sumSuccesses('sum')} / (${sumSuccesses('count')} > 0)`;
  }

  buildStepQuantile(quantile: number, stopReason: string): string {
    const buckets = this.groupBy('le').buildIncrease(`${iterations.name}_bucket`, `stop_reason="${stopReason}"`);
    // An estimate between two bounds stands for the whole number of steps above it. Without runs it is NaN.
    return `ceil(histogram_quantile(${quantile}, ${buckets})) > 0`;
  }

  get stalls(): string {
    return `${this.buildCount(stalls.name)} or 0 * ${this.buildIncrease(runs.name)}`;
  }

  get stalledNow(): string {
    return this.#sum(stalledRuns.name);
  }

  /** Absent if no model call has a known price, so that an unknown cost does not read as 0. */
  get cost(): string {
    return `${this.buildIncrease(cost.name)} > 0`;
  }

  get stalledCost(): string {
    return `${this.buildIncrease(stalledCost.name)} > 0 or 0 * (${this.cost})`;
  }

  get unpricedTokenShare(): string {
    return this.#buildShare(this.buildIncrease(unpricedTokens.name), this.buildIncrease(tokens.name));
  }

  get topToolsByStalledCost(): string {
    return `sort_desc(topk(10, ${this.groupBy('tool').buildIncrease(stalledCost.name)} > 0))`;
  }

  get topProblemTools(): string {
    return `sort_desc(topk(10, ${this.groupBy('tool').buildCount(noProgressIterations.name)} > 0))`;
  }
}
