// FRAMEWORK=openai-chat SCENARIO=cap ./dev test:stack test/conformance/observe.test.ts
import { beforeAll, describe, expect, it } from 'vitest';
import { MODEL_ERROR_TEXT } from '../../examples/support/model-server.ts';
import { buildCases, type Case, loadDrivers, type NamedDriver } from './cases.ts';
import { expectAnalysis, expectNoContent, expectSameBehaviour, expectSpans } from './checks.ts';
import { CONTROLS } from './enforce-controls.ts';
import { type AppRun, runApp } from './harness.ts';
import { SCENARIOS } from './scenarios.ts';

function describeConformance(driver: NamedDriver, cases: Case[], commonjs: boolean): void {
  let bare: AppRun;
  let observed: AppRun;
  beforeAll(async () => {
    [bare, observed] = await Promise.all([
      runApp(driver, cases, { commonjs, nodeArgs: [] }),
      runApp(driver, cases, { commonjs }),
    ]);
  });

  describe.each(cases.map((each) => [each.id, each.runs]))('%s', (id, runs) => {
    it('leaves the agent unchanged', () => expectSameBehaviour(observed.cases.get(id), bare.cases.get(id), driver));
    it('is recorded on the spans', () => expectSpans(observed.cases.get(id), runs));
    it('is reported by the analyzer', () => expectAnalysis(observed.cases.get(id), runs));
  });

  it('exports no content', () => expectNoContent(observed.payloads, MODEL_ERROR_TEXT));
  it('prints nothing', () => expect(observed.stdout + observed.stderr).not.toMatch(/^\W*loopledger\b.*/im));
}

for (const driver of await loadDrivers()) {
  describe(driver.name, () => {
    const scenarios = [...SCENARIOS, ...(driver.scenarios ?? [])];
    const cases = buildCases(driver, scenarios);
    const core = driver.cannot?.commonjs ? [] : cases.filter(({ scenario }) => scenario.core);
    if (cases.length) describe('as an ES module', () => describeConformance(driver, cases, false));
    if (core.length) describe('as CommonJS', () => describeConformance(driver, core, true));

    it('declares exceptions only for what exists', () => {
      const known = [...[...scenarios, ...CONTROLS].map(({ name }) => name), 'plain', 'streaming', 'commonjs'];
      expect(known).toEqual(expect.arrayContaining(Object.keys({ ...driver.cannot, ...driver.differs })));
    });
  });
}
