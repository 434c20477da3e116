export type { ConfigInput, LedgerEntry } from '@loopledger/ledger';
export * from './control/index.ts';
export { LoopInstrumentation, type LoopInstrumentationConfig } from './loop-instrumentation.ts';
export * from './manual/index.ts';
export { flush } from './recorder/global.ts';
export { withRunOptions } from './recorder/scope.ts';
