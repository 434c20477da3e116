import type { About } from '../api/endpoints.ts';
import { getPresentRangeEnd, parseTimeRange } from '../common/parse-time.ts';
import { DAY } from '../common/time.ts';
import { widenTimeRange } from '../model/filter.ts';
import type { Params } from './route.ts';
import { snapshot } from './snapshot.ts';

/** The value of `from` that removes the time filter. */
export const ALL_TIME = 'all';

export interface TimeRange {
  /** The value of `from` if the range has no fixed end: an age or ALL_TIME. */
  preset?: string;
  /** Epoch milliseconds, at the resolution of the statistics. */
  from?: number;
  to?: number;
  /** Set if the URL's range is invalid. */
  error?: string;
}

/** The one range for a view's label, statistics and lists. By default the last day, or all runs if that day has none. */
export function resolveTimeRange(params: Params, about: About): TimeRange {
  const hasRecentRuns = !snapshot && (about.latest_past_run_at ?? 0) > about.now - DAY;
  const from = params.from ?? (params.to === undefined && hasRecentRuns ? '24h' : ALL_TIME);
  try {
    const range = parseTimeRange([from === ALL_TIME ? undefined : from, params.to], ['from', 'to'], about.now);
    if (range.from !== undefined && range.from <= about.now) range.to ??= getPresentRangeEnd(about.now);
    return { ...widenTimeRange(range, about.bucket_width_ms), preset: params.to === undefined ? from : undefined };
  } catch (error) {
    return { error: `Invalid time range: ${(error as RangeError).message}. Choose a range below.` };
  }
}

export const toTimeParams = ({ from, to }: TimeRange): Params => ({ from: from?.toString(), to: to?.toString() });
