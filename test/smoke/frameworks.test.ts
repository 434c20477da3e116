// A sample of the conformance suite, which runs in full in `test:stack`.
import { describe, it } from 'vitest';
import { buildCases, loadDriver } from '../conformance/cases.ts';
import { expectAnalysis, expectNoContent, expectSpans } from '../conformance/checks.ts';
import { CONTROLS } from '../conformance/enforce-controls.ts';
import { runApp } from '../conformance/harness.ts';
import { SCENARIOS } from '../conformance/scenarios.ts';

const SCENARIO_NAMES = ['answer after tools', 'cap', 'turn limit'];
const scenarios = [...SCENARIOS, ...CONTROLS].filter(({ name }) => SCENARIO_NAMES.includes(name));

describe.each(['ai-sdk', 'openai-agents', 'langchain-agent', 'mastra', 'anthropic-tool-runner'])('%s', (name) => {
  it('records an answer, its own cap and an enforced stop, plain and streaming', async ({ expect }) => {
    const driver = await loadDriver(name);
    const cases = buildCases(driver, scenarios);
    expect(cases).toHaveLength(2 * SCENARIO_NAMES.length);
    const app = await runApp(driver, cases, { config: { mode: 'enforce' } });
    for (const { id, runs } of cases) {
      expectSpans(app.cases.get(id), runs);
      expectAnalysis(app.cases.get(id), runs);
    }
    expectNoContent(app.payloads);
  });
});
