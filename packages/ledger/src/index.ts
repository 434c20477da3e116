export * from './common/attributes.ts';
export * from './common/vocabulary.ts';
export * from './config/config.ts';
export * from './config/tools.ts';
export * from './progress/evidence.ts';
export * from './progress/input-digest.ts';
export * from './progress/judge.ts';
export * from './progress/ledger.ts';
export type * from './progress/types.ts';
