import { describe, expect, it } from 'vitest';
import { createScript } from '../../examples/support/model-server.ts';
import { ANSWER, buildCallReply, buildReadReply } from '../conformance/scenarios.ts';
import { getRuns, MODES, observeScenarios } from './support.ts';

const script = createScript(
  buildReadReply('alder'),
  buildCallReply('delete_file', 'birch'),
  buildReadReply('cedar'),
  ANSWER,
);
const paused = (resume: string, variant?: string) => ({
  script,
  settings: { approvalTool: 'delete_file', resume, variant },
});

function expectOneRunInTwoAttempts([first, second, ...others]) {
  expect(others).toEqual([]);
  expect(first).toMatchObject({ 'loop.stop_reason': 'needs-human', 'loop.run.iterations': 2 });
  expect(second).toMatchObject({
    'loop.run.id': first['loop.run.id'],
    'loop.run.attempt': 2,
    'loop.stop_reason': 'success',
    'loop.run.iterations': 4,
    'loop.run.tool_calls': 3,
  });
}

describe.each(['openai-agents', 'langchain-agent', 'mastra'])('a paused run of %s', (framework) => {
  for (const mode of ['observe', 'enforce']) {
    describe(`in ${mode} mode`, () => {
      const seen = observeScenarios(
        framework,
        { approved: paused('approve'), rejected: paused('reject') },
        { config: { mode } },
      );

      it.each(MODES)('goes on as the same run once approved, %s', (streaming) => {
        const observation = seen('approved', streaming);
        expect(observation.endings).toMatchObject([{ text: ANSWER.text }]);
        expect(observation.executed).toHaveLength(3);
        expectOneRunInTwoAttempts(getRuns(observation));
        expect(observation.analyzed).toContainEqual(expect.objectContaining({ stop_reason: 'success', iterations: 4 }));
      });

      it.each(MODES)('goes on as the same run once rejected, %s', (streaming) => {
        expect(seen('rejected', streaming).executed).toHaveLength(2);
        expectOneRunInTwoAttempts(getRuns(seen('rejected', streaming)));
      });
    });
  }
});

describe('an interrupt in a subgraph', () => {
  const seen = observeScenarios('langgraph', { subgraph: paused('approve', 'subgraph') });

  it.each(MODES)('pauses and resumes the subgraph and its parent, %s', (mode) => {
    const runs = getRuns(seen('subgraph', mode));
    const parents = runs.filter((run) => !run['loop.run.parent_id']);
    expectOneRunInTwoAttempts(runs.filter((run) => run['loop.run.parent_id'] === parents[0]['loop.run.id']));
    expect(parents).toMatchObject([
      { 'loop.stop_reason': 'needs-human' },
      { 'loop.stop_reason': 'success', 'loop.run.attempt': 2, 'loop.run.id': parents[0]['loop.run.id'] },
    ]);
  });
});
