// ./dev bench causes [INCIDENTS_PER_CELL] scores the diagnosis on seeded incidents, and times it on a million runs.
import { HOUR, MINUTE } from '../../../packages/analyzer/src/common/time.ts';
import { INCIDENT_KINDS, type IncidentResult, isCorrect, ONSET_AT, simulateIncident } from './incidents.ts';
import { printTimings } from './timings.ts';

const INCIDENT_COUNT_PER_CELL = Number(process.argv[2] ?? 5);
const SEED = Number(process.env.SEED ?? 2);
const CELLS = [20, 200, 2000].flatMap((runsPerHour) =>
  [0.01, 0.05, 0.1].map((baseRate) => ({ runsPerHour, baseRate })),
);

const formatScore = (results: IncidentResult[], index: number) =>
  `${results.filter((result) => isCorrect(result, result.diagnoses.at(index))).length} of ${results.length}`;

console.log(
  '| Incident | Correct in the notification | Correct after 200 more runs | Wrong cause named | Median onset error, in runs |',
);
console.log('|---|---:|---:|---:|---:|');
for (const [kindIndex, kind] of INCIDENT_KINDS.entries()) {
  const results = CELLS.flatMap((cell, cellIndex) =>
    Array.from({ length: INCIDENT_COUNT_PER_CELL }, (_, index) => {
      const seed = ((SEED * 10 + kindIndex) * 10 + cellIndex) * 1000 + index;
      const followUpMs = Math.max(6 * MINUTE, (200 * HOUR) / cell.runsPerHour);
      return { ...cell, seed, ...simulateIncident({ kind, ...cell, seed }, followUpMs) };
    }),
  );
  const wrongCount = results.filter((result) => {
    const [diagnosis] = result.diagnoses;
    return diagnosis?.causes.length && !isCorrect(result, diagnosis);
  }).length;
  const onsetErrors = results
    .map(({ diagnoses, runsPerHour }) => (Math.abs((diagnoses[0]?.onset_at ?? 0) - ONSET_AT) * runsPerHour) / HOUR)
    .sort((a, b) => a - b);
  const medianError = Math.round(onsetErrors[onsetErrors.length >> 1]);
  console.log(`| ${[kind, formatScore(results, 0), formatScore(results, -1), wrongCount, medianError].join(' | ')} |`);
}
printTimings();
