// Builds turns from readable calls, and judges them.
import { Digester, Judge, validateConfig } from '../src/index.ts';

export const buildCall = (tool, args?, result?, failed = false) => ({ tool, args, result, failed });
export const buildTurns = (count, buildTurn) => Array.from({ length: count }, (_, index) => buildTurn(index));

export const TOPICS =
  'amber birch cedar delta ember fjord grove heron iris juniper kelp larch maple nettle oak pine'.split(' ');
export const getTopic = (index) => TOPICS[index % TOPICS.length];
/** A word without digits that is distinct for each index below 256. */
export const getName = (index) => `${getTopic(index)}${getTopic(index >> 4)}`;
export const buildRead = (i) =>
  buildCall('read_file', { path: `${getTopic(i)}.md` }, `All about ${getTopic(i)}, volume ${i}`);
export const buildEdit = (i) => buildCall('edit_file', { path: 'tax.ts', text: `rate = ${i}` }, 'saved');
export const buildCheck = (result) => buildCall('shell', { command: 'make check' }, result, true);
export const TEXT_TURN = [];

/** `turn` is a call, a batch of them, or `{ calls, ...evidence }`. */
export function toEvidence(turn, digester) {
  const { calls, ...rest } = Array.isArray(turn) ? { calls: turn } : turn.tool ? { calls: [turn] } : turn;
  return {
    ...rest,
    calls: calls.map(({ tool, args, result, failed }) => ({
      tool,
      failed,
      arguments: args && digester.digestArguments(tool, args),
      result: result === undefined ? undefined : digester.digestResult(tool, result, failed),
    })),
  };
}

export function judgeTurns(turns, { config = {}, taskClass = 'default', key = 'key' } = {}) {
  const validConfig = validateConfig(config, 'test');
  const digester = new Digester(key, validConfig);
  const judge = new Judge(validConfig, taskClass);
  const verdicts = turns.map((turn) => judge.observe(toEvidence(turn, digester)));
  return {
    verdicts,
    deltas: verdicts.map((verdict) => verdict.deltaKind),
    stall: judge.firstStall,
    judged: judge.judged,
  };
}
