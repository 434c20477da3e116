export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const floorTo = (widthMs: number, time: number): number => Math.floor(time / widthMs) * widthMs;
export const ceilTo = (widthMs: number, time: number): number => Math.ceil(time / widthMs) * widthMs;
