import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { RULE_GROUPS } from '../../../dashboards/rules/index.ts';
import { installPromtool, type PrometheusMajor } from '../tools/prometheus.ts';

export const RULES = join(import.meta.dirname, '../../../dashboards/prometheus/rules.yml');

export type Labels = Record<string, string>;

export interface Series {
  readonly name: string;
  readonly labels: Labels;
  /** Its value at a minute, or undefined where it was not scraped. */
  getValue(minute: number): number | undefined;
}

/** An amount an hour, or amounts an hour by the minute from which each holds. */
export type HourlyRate = number | Record<number, number>;

export interface CounterOptions {
  /** The series does not exist until it is above zero. */
  readonly isAbsentAtZero?: boolean;
  /** The process is down for 3 minutes from each of these minutes, and then counts from zero. */
  readonly restarts?: readonly number[];
  /** At the second minute, the counter falls to its value at the first. */
  readonly restore?: readonly [backupMinute: number, restoreMinute: number];
}

export function buildCounter(
  name: string,
  labels: Labels,
  hourlyRate: HourlyRate,
  options: CounterOptions = {},
): Series {
  const steps = Object.entries(typeof hourlyRate === 'number' ? { 0: hourlyRate } : hourlyRate).map(([from, rate]) => [
    Number(from),
    rate,
  ]);
  const getTotal = (minute: number) =>
    Math.floor(
      steps.reduce((sum, [from, rate], index) => {
        const until = Math.min(minute, steps[index + 1]?.[0] ?? minute);
        return sum + Math.max(0, until - from) * rate;
      }, 0) / 60,
    );
  return {
    name,
    labels,
    getValue(minute) {
      const restart = options.restarts?.findLast((start) => start <= minute);
      if (restart !== undefined && minute < restart + 3) return undefined;
      const [backupMinute, restoreMinute = Infinity] = options.restore ?? [];
      const lostCount = minute >= restoreMinute ? getTotal(restoreMinute) - getTotal(backupMinute) : 0;
      const value = getTotal(minute) - (restart === undefined ? 0 : getTotal(restart + 3)) - lostCount;
      return value === 0 && options.isAbsentAtZero ? undefined : value;
    },
  };
}

/** The series as a ServiceMonitor stores it: the target's `service` label takes the name of the analyzer's. */
export const withTargetLabels = ({ labels, ...series }: Series): Series => ({
  ...series,
  labels: { ...labels, service: 'loopledger', exported_service: labels.service },
});

export const formatSelector = (labels: Labels): string =>
  `{${Object.entries(labels).map(([name, value]) => `${name}=${JSON.stringify(value)}`)}}`;

export interface Check {
  readonly minute: number;
  readonly expr: string;
  readonly value: number;
}

const selectAlerts = (alertname: string, labels: Labels) =>
  `ALERTS${formatSelector({ alertname, alertstate: 'firing', ...labels })}`;

export function expectFiring(alertname: string, labels: Labels, minute: number, value = 1): Check {
  return { minute, expr: `sum(${selectAlerts(alertname, labels)}) or vector(0)`, value };
}

/** In how many evaluations the alert fired after minute `from`, up to and including `to`. */
export function expectFiringCount(
  alertname: string,
  labels: Labels,
  [from, to]: readonly number[],
  value: number,
): Check {
  const range = `${(to - from) * 60 - 1}s`;
  return { minute: to, expr: `sum(count_over_time(${selectAlerts(alertname, labels)}[${range}])) or vector(0)`, value };
}

export const expectSilent = (alertname: string, labels: Labels, period: readonly number[]): Check =>
  expectFiringCount(alertname, labels, period, 0);

/** The annotations that link to the analyzer at `publicUrl`. */
export function buildLinkAnnotations(
  alertname: string,
  runFilter: Labels,
  publicUrl = 'http://localhost:4318',
): Labels {
  const runs_path = `/#/runs?${new URLSearchParams(runFilter)}`;
  return { runbook_url: `${publicUrl}/docs/runbooks/${alertname}.md`, runs_url: publicUrl + runs_path, runs_path };
}

export interface Scenario {
  readonly series: readonly Series[];
  readonly checks: readonly Check[];
}

export interface RuleTest {
  readonly scenarios: readonly Scenario[];
  readonly scrapeSeconds?: number;
  readonly evaluationSeconds?: number;
  /** Evaluates the groups last to first, so that each reads the previous interval of those that it depends on. */
  readonly isOrderReversed?: boolean;
  /** Entries of promtool's `alert_rule_test`, for exact labels and annotations. */
  readonly notifications?: readonly object[];
}

/** Runs the scenarios side by side through `promtool test rules`, and returns its error output. */
export async function testRules(major: PrometheusMajor, test: RuleTest): Promise<string> {
  const { scenarios, scrapeSeconds = 60, evaluationSeconds = 60, notifications } = test;
  const checks = scenarios.flatMap((scenario) => scenario.checks);
  const sampleCount = (Math.max(...checks.map(({ minute }) => minute)) * 60) / scrapeSeconds + 1;
  const getSamples = ({ getValue }: Series) =>
    Array.from({ length: sampleCount }, (_, index) => getValue((index * scrapeSeconds) / 60) ?? '_');
  const file = {
    rule_files: [RULES],
    group_eval_order: (test.isOrderReversed ? RULE_GROUPS.toReversed() : RULE_GROUPS).map(({ name }) => name),
    evaluation_interval: `${evaluationSeconds}s`,
    tests: [
      {
        interval: `${scrapeSeconds}s`,
        input_series: scenarios
          .flatMap((scenario) => scenario.series)
          .map((series) => ({
            series: series.name + formatSelector(series.labels),
            values: getSamples(series).join(' '),
          })),
        promql_expr_test: checks.map(({ minute, expr, value }) => ({
          eval_time: `${minute}m`,
          expr,
          exp_samples: [{ labels: '{}', value }],
        })),
        alert_rule_test: notifications,
      },
    ],
  };
  const promtool = await installPromtool(major);
  const cwd = await mkdtemp(join(tmpdir(), 'promtool-'));
  try {
    await writeFile(join(cwd, 'test.yml'), JSON.stringify(file));
    await promisify(execFile)(promtool, ['test', 'rules', 'test.yml'], { cwd });
    return '';
  } catch (error) {
    return String(error);
  } finally {
    await rm(cwd, { recursive: true });
  }
}
