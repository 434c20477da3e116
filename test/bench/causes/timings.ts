import { diagnoseRise } from '../../../packages/analyzer/src/alerts/diagnosis.ts';
import { AlertEvaluator } from '../../../packages/analyzer/src/alerts/evaluator.ts';
import type { Task } from '../../../packages/analyzer/src/alerts/task.ts';
import { DAY, HOUR, MINUTE } from '../../../packages/analyzer/src/common/time.ts';
import { RunStore } from '../../../packages/analyzer/src/store/store.ts';
import { createSeededRandom } from '../alerts/traffic.ts';
import { createRunGenerator, ONSET_AT } from './incidents.ts';

const RUN_COUNT = 1_000_000;
const CLASS_COUNT = 1000;
const BATCH_SIZE = 10_000;
const [FROM, NOW] = [ONSET_AT + 6 * HOUR - 7 * DAY, ONSET_AT + 6 * HOUR];

function getCpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Prints the task's CPU time, and that of its longest step, during which ingestion waits. */
function printTiming(label: string, task: Task<unknown>): void {
  const start = getCpuMs();
  let maxStepMs = 0;
  for (let isDone = false, previous = start; !isDone;) {
    isDone = task.next().done === true;
    const now = getCpuMs();
    maxStepMs = Math.max(maxStepMs, now - previous);
    previous = now;
  }
  console.log(`| ${label} | ${Math.round(getCpuMs() - start)} | ${Math.round(maxStepMs)} |`);
}

/** A week of runs: half in one task class, and half spread over the others. Only the first two classes rise. */
function fillStore(store: RunStore): void {
  const random = createSeededRandom(1);
  const { buildRun } = createRunGenerator({ kind: 'tool', baseRate: 0.05 }, random);
  for (let offset = 0; offset < RUN_COUNT; offset += BATCH_SIZE) {
    store.transaction(() => {
      for (let index = offset; index < offset + BATCH_SIZE; index++) {
        const ended_at = Math.round(FROM + ((NOW - FROM) * index) / RUN_COUNT);
        const classIndex = index % 2 ? 0 : 1 + Math.floor(random() * (CLASS_COUNT - 1));
        const run = buildRun(classIndex < 2 ? ended_at : Math.min(ended_at, ONSET_AT - 1));
        const service = `service-${classIndex % 10}`;
        store.saveRun({ ...run, ended_at, service, task_class: `class-${classIndex}` }, ended_at);
      }
    });
  }
}

export function printTimings(): void {
  const store = RunStore.openTemporary();
  fillStore(store);
  console.log(`\n| ${RUN_COUNT} runs in ${CLASS_COUNT} task classes | CPU ms | Longest step, ms |\n|---|---:|---:|`);
  const evaluator = new AlertEvaluator(store, { maxClassCount: CLASS_COUNT });
  printTiming('First evaluation after a start', evaluator.evaluate(NOW - MINUTE));
  printTiming('Each later evaluation', evaluator.evaluate(NOW));
  for (const [task_class, label] of [
    ['class-0', 'half of the runs'],
    ['class-1', '500 runs'],
  ]) {
    const scope = { task_class, from: FROM, to: NOW };
    const task = diagnoseRise(store.reader, { scope, stopReason: 'budget-exhausted', minOnsetAt: NOW - DAY });
    printTiming(`Diagnosis of a task class with ${label}`, task);
  }
  store.close();
}
