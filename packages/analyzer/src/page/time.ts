const createFormatter = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(undefined, { hourCycle: 'h23', ...options }).format;

export const formatClockTime: (time: number) => string = createFormatter({ hour: '2-digit', minute: '2-digit' });
export const formatDay: (time: number) => string = createFormatter({ month: 'short', day: 'numeric' });
export const formatDateTime = (time: number): string => `${formatDay(time)}, ${formatClockTime(time)}`;
export const formatFullTime: (time: number) => string = createFormatter({ dateStyle: 'medium', timeStyle: 'long' });

/** The value of an `<input type="datetime-local">`. */
export const toLocalInputValue = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

export function formatDuration(durationMs: number): string {
  const seconds = durationMs / 1000;
  if (seconds < 1) return `${Math.round(durationMs)} ms`;
  if (seconds < 100) return `${Math.round(seconds)} s`;
  if (seconds < 6000) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} d`;
}
