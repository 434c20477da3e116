import { AlertEvaluator } from '../../../packages/analyzer/src/alerts/evaluator.ts';
import { runSynchronously } from '../../../packages/analyzer/src/alerts/task.ts';
import { DAY, HOUR, MINUTE } from '../../../packages/analyzer/src/common/time.ts';
import type { RunRecord } from '../../../packages/analyzer/src/model/run-record.ts';
import type { Cause, Diagnosis } from '../../../packages/analyzer/src/store/alert-record.ts';
import { RunStore } from '../../../packages/analyzer/src/store/store.ts';
import {
  buildSampleRun,
  buildSampleStall,
  buildSampleTurns,
} from '../../../packages/analyzer/test-support/sample-run.ts';
import { createSeededRandom } from '../alerts/traffic.ts';

/** `rollout` replaces the version at once, `canary` for half of the runs, and `uniform` multiplies every rate. */
export const INCIDENT_KINDS = ['tool', 'rollout', 'canary', 'model', 'tenant', 'uniform'] as const;

export interface Incident {
  readonly kind: (typeof INCIDENT_KINDS)[number];
  readonly runsPerHour: number;
  readonly baseRate: number;
  readonly seed: number;
}

export interface IncidentResult {
  /** Undefined for a uniform rise. */
  readonly expected: Pick<Cause, 'dimension' | 'value'> | undefined;
  /** When the alert fired, then `followUpMs` later. Empty if it did not fire. */
  readonly diagnoses: (Diagnosis | null)[];
}

export const ONSET_AT = Date.UTC(2027, 0, 11, 9, 13, 20);
const HISTORY_RUN_COUNT = 3000;

interface Value {
  readonly name: string;
  readonly share: number;
  /** A factor on the stop rate that holds throughout. */
  readonly factor: number;
}

/** Shares fall as 1/rank. Stop rates differ by up to `spread` times either way, and average 1. */
function createValues(prefix: string, count: number, spread: number, random: () => number): Value[] {
  const values = Array.from({ length: count }, (_, index) => ({
    name: `${prefix}-${index}`,
    share: 1 / (index + 1),
    factor: spread ** (2 * random() - 1),
  }));
  const totalShare = values.reduce((sum, { share }) => sum + share, 0);
  const meanFactor = values.reduce((sum, { share, factor }) => sum + share * factor, 0) / totalShare;
  return values.map(({ name, share, factor }) => ({ name, share: share / totalShare, factor: factor / meanFactor }));
}

function sampleValue(values: Value[], random: () => number): Value {
  let remainder = random();
  for (const value of values) {
    remainder -= value.share;
    if (remainder < 0) return value;
  }
  return values[0];
}

/**
 * The background has 12 tenants and 3 models with unequal traffic and stop rates, stalls on 5 tools, capped runs that
 * were still progressing, and a harmless release every day or so. The rate rises to 3 times the base, and at least 15%.
 */
export function createRunGenerator({ kind, baseRate }: Pick<Incident, 'kind' | 'baseRate'>, random: () => number) {
  const tenants = createValues('tenant', 12, 2, random);
  const models = createValues('model', 3, 1.5, random);
  const tools = createValues('tool', 5, 1, random);
  const releaseOffsetMs = random() * DAY;
  const addedRate = Math.max(3 * baseRate, 0.15) - baseRate;
  const pickOne = (values: Value[]) => values[Math.floor(random() * values.length)];
  const planted = { tool: pickOne(tools), model: pickOne(models), tenant: pickOne(tenants.slice(0, 3)) };
  const expected = {
    tool: { dimension: 'tool', value: planted.tool.name },
    model: { dimension: 'model', value: planted.model.name },
    tenant: { dimension: 'tenant', value: planted.tenant.name },
    rollout: { dimension: 'service_version', value: 'faulty' },
    canary: { dimension: 'service_version', value: 'faulty' },
    uniform: undefined,
  } as const;

  function buildRun(endedAt: number): RunRecord {
    const hasBegun = endedAt >= ONSET_AT;
    const [tenant, model] = [sampleValue(tenants, random), sampleValue(models, random)];
    const isFaultyVersion = hasBegun && (kind === 'rollout' || (kind === 'canary' && random() < 0.5));
    const backgroundRate = baseRate * tenant.factor * model.factor;
    const addedRates = {
      tool: addedRate,
      rollout: addedRate,
      canary: isFaultyVersion ? 2 * addedRate : 0,
      model: model === planted.model ? addedRate / model.share : 0,
      tenant: tenant === planted.tenant ? addedRate / tenant.share : 0,
      uniform: (backgroundRate * addedRate) / baseRate,
    };
    const fields = {
      started_at: endedAt - MINUTE,
      ended_at: endedAt,
      tenant: tenant.name,
      model: model.name,
      service_version: isFaultyVersion ? 'faulty' : `1.${Math.floor((endedAt + releaseOffsetMs) / DAY)}`,
    };
    const draw = random();
    if (draw >= backgroundRate + (hasBegun ? addedRates[kind] : 0)) return buildSampleRun(fields);
    const isPlantedTool = kind === 'tool' && draw >= backgroundRate;
    if (!isPlantedTool && random() < 0.2) return buildSampleRun({ ...fields, stop_reason: 'budget-exhausted' });
    const { name } = isPlantedTool ? planted.tool : sampleValue(tools, random);
    const turns = buildSampleTurns(`search ${name}${` ${name}=`.repeat(4)}`);
    return buildSampleStall({ ...fields, turns: turns.map((turn) => ({ ...turn, allowed_next: turn.iteration < 4 })) });
  }

  return { buildRun, expected: expected[kind] };
}

/** Stores the incident's runs as they end, and evaluates the alerts each minute from the onset. */
export function simulateIncident(incident: Incident, followUpMs = 0): IncidentResult {
  const random = createSeededRandom(incident.seed);
  const { buildRun, expected } = createRunGenerator(incident, random);
  const meanIntervalMs = HOUR / incident.runsPerHour;
  const store = RunStore.openTemporary();
  const evaluator = new AlertEvaluator(store, { maxClassCount: 10 });
  const diagnoses: (Diagnosis | null)[] = [];
  let nextRunAt = ONSET_AT - HISTORY_RUN_COUNT * meanIntervalMs;
  for (let now = ONSET_AT + MINUTE; now < ONSET_AT + DAY; now += MINUTE) {
    store.transaction(() => {
      for (; nextRunAt < now; nextRunAt += meanIntervalMs * Math.log(1 / (1 - random()))) {
        store.saveRun(buildRun(Math.round(nextRunAt)), now);
      }
      store.rollUp();
    });
    runSynchronously(evaluator.evaluate(now));
    const [alert] = store.alerts.list({}, 1);
    if (!alert) continue;
    const isLast = now >= alert.fired_at + followUpMs;
    if (diagnoses.length === 0 || isLast) diagnoses.push(alert.diagnosis);
    if (isLast) break;
  }
  store.close();
  return { expected, diagnoses };
}

/** Whether the planted cause comes first, or none is named for a uniform rise. */
export function isCorrect({ expected }: IncidentResult, diagnosis: Diagnosis | null | undefined): boolean {
  const first = diagnosis?.causes[0];
  return !!diagnosis && first?.dimension === expected?.dimension && first?.value === expected?.value;
}
