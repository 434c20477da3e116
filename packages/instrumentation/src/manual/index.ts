export type { ModelRequest, ModelResponse, ToolCall } from '../core/run.ts';
export type { CallOptions, LoopRun, TurnOptions } from './loop-run.ts';
export { type LoopOptions, reportProgress, runLoop } from './run-loop.ts';
