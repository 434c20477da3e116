// ./dev bench judge PATH...: fits the judge's weights to recorded runs, and scores each source with weights that were
// fitted without it. recordings.ts describes the files.
import { WEIGHTS } from '../../../packages/ledger/src/progress/weights.ts';
import { fitWeights } from './fit.ts';
import { assessRun, readRuns } from './recordings.ts';
import { computeScores, type Detection, detectStalls } from './scores.ts';

const formatShare = (part: number, whole: number): string =>
  whole === 0 ? '' : `${((100 * part) / whole).toFixed(1)}% (${part}/${whole})`;

function formatScores(detections: readonly Detection[]): Record<string, string> {
  const scores = computeScores(detections);
  return {
    'false stops': formatShare(scores.falseStopCount, scores.successCount),
    'in long runs': formatShare(scores.longFalseStopCount, scores.longSuccessCount),
    caught: formatShare(scores.caughtCount, scores.cappedCount),
    saved: formatShare(scores.savedTurnCount, scores.cappedTurnCount),
  };
}

const paths = process.argv.slice(2);
if (paths.length === 0) console.log('This benchmark needs recorded runs: ./dev bench judge PATH...');
else {
  const runs = paths
    .flatMap((path) => readRuns(path))
    .filter((run) => run.outcome !== 'failure')
    .map(assessRun);
  // Labelled cases have no source, and constrain every fit.
  const sources = [...new Set(runs.flatMap((run) => run.source ?? []))];
  const leftOut = sources.map((source): [string, Detection[]] => {
    const weights = fitWeights(runs.filter((run) => run.source !== source));
    const sourceRuns = runs.filter((run) => run.source === source);
    return [source, detectStalls(sourceRuns, weights)];
  });
  const shipped = detectStalls(runs, WEIGHTS);
  console.table({
    ...Object.fromEntries(leftOut.map(([source, detections]) => [source, formatScores(detections)])),
    'all, each left out': formatScores(leftOut.flatMap(([, detections]) => detections)),
    'all, with weights.ts': formatScores(shipped),
  });
  const { caseCount, wrongCaseCount } = computeScores(shipped);
  console.log(`Cases right with weights.ts: ${caseCount - wrongCaseCount} of ${caseCount}`);
  console.log('Fitted to all sources:', fitWeights(runs));
}
