import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import type { RunRecord } from '../../../packages/analyzer/src/model/run-record.ts';
import { createSeededRandom } from '../../../packages/analyzer/src/report/permutation.ts';
import { RunStore } from '../../../packages/analyzer/src/store/store.ts';
import { buildAgentRunSpans, serializeSpans } from '../../../packages/analyzer/test-support/otlp-spans.ts';
import {
  buildSampleRun,
  buildSampleStall,
  buildSampleTurns,
  withTurnCost,
} from '../../../packages/analyzer/test-support/sample-run.ts';

const MONTH_MS = 30 * 86_400_000;
const TENANT_COUNT = 1000;
const BATCH_SIZE = 200;
const random = createSeededRandom(1);
const drawInteger = (count: number) => Math.floor(random() * count);
const drawTurnCount = () => 2 + drawInteger(4) + drawInteger(4) * drawInteger(4);

/** JSON Lines of runs with content, in the GenAI conventions. */
export function writeTraces(file: string, runCount: number): void {
  for (let written = 0; written < runCount; written += 20) {
    const spans = Array.from({ length: 20 }, () => {
      const isStalled = random() < 0.05;
      return buildAgentRunSpans({
        name: `class-${drawInteger(20)}`,
        turns: isStalled ? 12 : drawTurnCount(),
        stuck: isStalled,
        capped: isStalled,
      });
    });
    appendFileSync(file, `${serializeSpans(spans.flat(), 'json')}\n`);
  }
}

function buildStoredRun(age: number): RunRecord {
  // One tenant has 40% of the runs, and the others share the rest.
  const tenantIndex = random() < 0.4 ? 0 : 1 + drawInteger(TENANT_COUNT - 1);
  const common = {
    model: random() < 0.7 ? 'large' : 'small',
    tenant: `tenant-${tenantIndex}`,
    conversation_id: `conversation-${tenantIndex}-${Math.floor(1000 * age)}`,
    run_id: randomUUID(),
    trace_id: randomUUID().replaceAll('-', ''),
    task_class: `class-${drawInteger(20)}`,
    environment: random() < 0.8 ? 'production' : 'staging',
    service_version: `1.${Math.floor(10 * (1 - age))}`,
    ended_at: Date.now() - Math.round(age * MONTH_MS),
  };
  if (random() < 0.05) return buildSampleStall(common);
  const calls = Array.from(
    { length: drawTurnCount() - 1 },
    () => `tool_${drawInteger(12)}${random() < 0.02 ? '!' : ''}`,
  );
  return buildSampleRun({ ...common, turns: buildSampleTurns([...calls, '.'].join(' ')) });
}

/** A month of 20 task classes in two environments, ten versions and two models. Returns the CPU time and size per run. */
export function fillStore(
  directory: string,
  runCount: number,
): { microseconds: number; bytes: number; oldest: RunRecord } {
  const store = RunStore.open(directory);
  let microseconds = 0;
  let oldest: RunRecord | undefined;
  for (let saved = 0; saved < runCount; saved += BATCH_SIZE) {
    const batch = Array.from({ length: BATCH_SIZE }, (_, index) =>
      withTurnCost(buildStoredRun(1 - (saved + index + 1) / runCount), 0.002),
    );
    oldest ??= batch[0];
    const before = process.cpuUsage();
    store.transaction(() => batch.map((run) => store.saveRun(run)));
    const { user, system } = process.cpuUsage(before);
    microseconds += user + system;
  }
  const { bytes } = store;
  store.close();
  return { microseconds: microseconds / runCount, bytes: bytes / runCount, oldest: oldest as RunRecord };
}
