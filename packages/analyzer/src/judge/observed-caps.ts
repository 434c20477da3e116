import { GenerationalMap, type GenerationalMapState } from '@loopledger/ledger';
import type { RunRecord } from '../model/run-record.ts';

const MAX_CLASS_COUNT = 2000;
/** Per class. The shortest are dropped first, as only long runs say anything about the cap. */
const MAX_LENGTH_COUNT = 48;
const MAX_FINAL_TOOL_COUNT = 8;
/** This many consecutive runs that are cut off at one length show that the cap was lowered to it. */
const MIN_STREAK_RUN_COUNT = 5;
/** A length is a cap in spite of longer runs if it cuts off this many runs for each of those. */
const MIN_OUTLIER_RATIO = 10;
/** The longest length is reported as the limit once this many runs have ended at it. */
const MIN_CONFIRMING_RUN_COUNT = 2;
/** Answers at the longest length are forced if they are this many times as frequent as at the two lengths below. */
const MIN_SPIKE_RATIO = 5;

/** The runs of one class that had `length` turns with tool calls. Its keys are stored data. */
interface LengthStatistics {
  length: number;
  runCount: number;
  lastEndedAt: number;
  /** Runs that ended on a call of a tool that they had called before, unlike a tool that exists to end runs. */
  cutOffCount: number;
  /** The end times of the latest `MIN_STREAK_RUN_COUNT` of those, ascending. */
  cutOffTimes: number[];
  /** Runs that gave an answer directly after a refused turn. */
  stalledAnswerCount: number;
  /** The `getFinalTool` of runs whose stop reason was inferred, up to `MAX_FINAL_TOOL_COUNT`. */
  finalTools?: string[];
}

export type ObservedCapsState = GenerationalMapState<string, LengthStatistics[]>;

/** `reached` has a `limit` where other runs confirm it. Undefined stands for no evidence. */
export type CapFinding = { reached: false } | { reached: true; limit: number } | undefined;

const getClassKey = (run: RunRecord): string => `${run.service}\0${run.service_version}\0${run.task_class}`;

const countRuns = (lengths: readonly LengthStatistics[]): number =>
  lengths.reduce((total, { runCount }) => total + runCount, 0);

function hasRepeatedLastTool({ turns }: RunRecord): boolean {
  const lastTools = new Set(turns.at(-1)?.calls.map(({ tool }) => tool));
  return turns.some(({ calls }, index) => index < turns.length - 1 && calls.some(({ tool }) => lastTools.has(tool)));
}

/** The tool of a last turn that calls only that tool, for the first time in the run and without a failure. */
function getFinalTool(run: RunRecord): string | undefined {
  const [call, other] = run.turns.at(-1)?.calls ?? [];
  return other || call?.failed || hasRepeatedLastTool(run) ? undefined : call?.tool;
}

function addFinalTool(statistics: LengthStatistics, tool: string | undefined): void {
  const { finalTools = [] } = statistics;
  if (tool === undefined || finalTools.includes(tool)) return;
  statistics.finalTools = [...finalTools, tool].sort().slice(0, MAX_FINAL_TOOL_COUNT);
}

/** Learns the turn cap of each service, version and task class from its finished runs, in any order. */
export class ObservedCaps {
  /** Each list is sorted by `length`, descending. */
  readonly #classes: GenerationalMap<string, LengthStatistics[]>;

  constructor(state?: ObservedCapsState) {
    this.#classes = new GenerationalMap(MAX_CLASS_COUNT, state);
  }

  snapshot(): ObservedCapsState {
    return this.#classes.snapshot();
  }

  /** Call once for each finished run. */
  observe(run: RunRecord): void {
    const { turns, iterations, ended_at } = run;
    if (iterations === null || run.attempt > 1 || turns.length !== iterations || iterations < 2) return;
    const endsOnAnswer = turns.at(-1)?.calls.length === 0 && (run.tool_calls > 0 || !run.inferred);
    const statistics = this.#getStatistics(getClassKey(run), iterations - Number(endsOnAnswer));
    statistics.runCount++;
    statistics.lastEndedAt = Math.max(statistics.lastEndedAt, ended_at);
    if (endsOnAnswer) statistics.stalledAnswerCount += Number(turns.at(-2)?.allowed_next === false);
    else if (hasRepeatedLastTool(run)) {
      statistics.cutOffCount++;
      statistics.cutOffTimes = [...statistics.cutOffTimes, ended_at].sort((a, b) => a - b).slice(-MIN_STREAK_RUN_COUNT);
    } else if (run.inferred && run.stop_reason !== 'needs-human') addFinalTool(statistics, getFinalTool(run));
  }

  /** For a run whose last of `length` turns calls tools. */
  findCutOff(run: RunRecord, length: number): CapFinding {
    const { own, longer, shorter } = this.#partitionLengths(run, length);
    // A cap cuts runs off at one length, so a tool that has also ended a shorter run is the application's stop condition.
    const finalTool = getFinalTool(run);
    if (finalTool && shorter.some(({ finalTools }) => finalTools?.includes(finalTool))) return { reached: false };
    if (longer.length === 0) {
      return own && own.cutOffCount >= MIN_CONFIRMING_RUN_COUNT ? { reached: true, limit: length } : undefined;
    }
    const lastLongerAt = Math.max(...longer.map(({ lastEndedAt }) => lastEndedAt));
    const isLowered =
      run.ended_at > lastLongerAt &&
      own?.cutOffTimes.length === MIN_STREAK_RUN_COUNT &&
      own.cutOffTimes.every((time) => time > lastLongerAt);
    const hasOnlyOutliers = (own?.cutOffCount ?? 0) >= MIN_OUTLIER_RATIO * countRuns(longer);
    return isLowered || hasOnlyOutliers ? { reached: true, limit: length } : { reached: false };
  }

  /** For a run that answers after `length` turns with tool calls, where the loop may have forced the answer. */
  findForcedAnswer(run: RunRecord, length: number): CapFinding {
    const { own, longer, shorter } = this.#partitionLengths(run, length);
    if (countRuns(longer) * MIN_OUTLIER_RATIO > (own?.runCount ?? 0)) return { reached: false };
    if (!own || shorter.length === 0) return undefined;
    const adjacentCount = countRuns(shorter.filter((each) => each.length >= length - 2));
    // Workflows of a fixed length form a spike too, so it counts only at the end of a spread of other lengths.
    const isSpike = shorter.length >= 3 && own.runCount >= MIN_SPIKE_RATIO * Math.max(1, adjacentCount);
    return isSpike || own.stalledAnswerCount >= MIN_CONFIRMING_RUN_COUNT ? { reached: true, limit: length } : undefined;
  }

  #partitionLengths(
    run: RunRecord,
    length: number,
  ): { own: LengthStatistics | undefined; longer: LengthStatistics[]; shorter: LengthStatistics[] } {
    const lengths = this.#classes.get(getClassKey(run)) ?? [];
    return {
      own: lengths.find((each) => each.length === length),
      longer: lengths.filter((each) => each.length > length),
      shorter: lengths.filter((each) => each.length < length),
    };
  }

  #getStatistics(key: string, length: number): LengthStatistics {
    const lengths = this.#classes.get(key) ?? [];
    this.#classes.set(key, lengths);
    const known = lengths.find((each) => each.length === length);
    if (known) return known;
    const added = { length, runCount: 0, lastEndedAt: 0, cutOffCount: 0, cutOffTimes: [], stalledAnswerCount: 0 };
    lengths.push(added);
    lengths.sort((a, b) => b.length - a.length).splice(MAX_LENGTH_COUNT);
    return added;
  }
}
