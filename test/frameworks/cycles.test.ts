import { describe, expect, it } from 'vitest';
import { createScript } from '../../examples/support/model-server.ts';
import { ANSWER, buildReadReply } from '../conformance/scenarios.ts';
import { getRuns, MODES, observeScenarios } from './support.ts';

describe.each(MODES)("a graph's cycle, %s", (mode) => {
  const seen = observeScenarios('langgraph', {
    stuck: { script: createScript(buildReadReply('alder')), settings: { maxTurns: 4 } },
    idle: { script: createScript(ANSWER), settings: { maxTurns: 4, variant: 'idle cycle' } },
    healthy: { script: createScript(buildReadReply('alder'), buildReadReply('birch'), ANSWER) },
  });

  it('is named on a stuck run', () => {
    expect(getRuns(seen('stuck', mode))).toMatchObject([{ 'loop.cycle': ['tools', 'agent', 'tools'] }]);
  });

  it('is named when it calls no model', () => {
    expect(getRuns(seen('idle', mode))).toMatchObject([
      { 'loop.cycle': ['pong', 'ping', 'pong'], 'loop.stop_reason': 'budget-exhausted', 'loop.run.iterations': 0 },
    ]);
  });

  it('is left out of a healthy run', () => {
    expect(getRuns(seen('healthy', mode)).map((run) => run['loop.cycle'])).toEqual([undefined]);
  });
});
