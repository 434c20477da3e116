import { expect, test } from 'vitest';
import { analyzeSpans, buildAgentSpan, buildTurn } from '../../test-support/sample-spans.ts';
import { KnownClasses } from './known-classes.ts';

const buildRun = (name, ...tools) =>
  analyzeSpans(buildAgentSpan(name, ...tools.flatMap((tool) => buildTurn({ tool }))))[0];

test('an unnamed run takes the one task class that its service has run those tools under', () => {
  const known = new KnownClasses();
  known.learn(buildRun('reconcile', 'search', 'read_ledger'));
  known.learn(buildRun('migrate', 'search', 'run_sql'));
  const getClass = (run) => known.classify(run).task_class;

  expect(getClass(buildRun(undefined, 'search', 'run_sql', 'new_tool'))).toBe('migrate');
  expect(getClass(buildRun(undefined, 'search'))).toBe('default');
  expect(getClass({ ...buildRun(undefined, 'run_sql'), service: 'other' })).toBe('default');
  expect(getClass(buildRun('triage', 'run_sql'))).toBe('triage');
});
