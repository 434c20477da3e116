// FRAMEWORK=openai-chat SCENARIO=limit ./dev test:stack test/conformance/enforce.test.ts
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { REGISTER, runNode } from '../../examples/support/child.ts';
import { startOtlpCapture } from '../support/otlp-capture.ts';
import { buildCases, type Case, loadDrivers } from './cases.ts';
import { expectAnalysis, expectNoContent, expectSameBehaviour, expectSpans } from './checks.ts';
import { buildConfig, CONTROLS, type ControlScenario, HAND_WRITTEN } from './enforce-controls.ts';
import { type AppRun, runApp } from './harness.ts';
import { SCENARIOS } from './scenarios.ts';

const SUPPORT_TABLE = readFileSync(new URL('../../docs/frameworks.md', import.meta.url), 'utf8')
  .split('\n')
  .map((line) => line.split('|').map((cell) => cell.trim()));

/** What the documentation states, in the row that begins with `control`. */
function isClaimed(control: string, driver: string): boolean {
  const [, , frameworks, claude, handWritten] = SUPPORT_TABLE.find((cells) => cells[1]?.startsWith(control));
  if (HAND_WRITTEN.includes(driver)) return handWritten === 'yes';
  return (driver === 'claude-agent' ? claude : frameworks) === 'yes';
}

const directory = mkdtempSync(join(tmpdir(), 'loopledger-enforce-'));
afterAll(() => rmSync(directory, { recursive: true }));

const isHealthy = ({ runs }: Case) => runs.every((run) => !run.stall);

describe.each((await loadDrivers()).map((driver) => [driver.name, driver] as const))('%s', (name, driver) => {
  const healthy = buildCases(driver, [...SCENARIOS, ...(driver.scenarios ?? [])]).filter(isHealthy);
  const controlled = buildCases(
    driver,
    CONTROLS.filter(({ except }) => !except?.includes(name)),
  );
  let bare: AppRun;
  let enforced: AppRun;
  beforeAll(async () => {
    [bare, enforced] = await Promise.all([
      runApp(driver, healthy, { nodeArgs: [] }),
      runApp(driver, [...healthy, ...controlled], { config: buildConfig(name, join(directory, `${name}.db`)) }),
    ]);
  });

  for (const { id, runs } of healthy) {
    it(`${id}: ends as it does without us`, () => {
      expectSameBehaviour(enforced.cases.get(id), bare.cases.get(id), driver);
      expectSpans(enforced.cases.get(id), runs);
    });
  }

  for (const { id, runs, mode, scenario } of controlled) {
    const { needs, check } = scenario as ControlScenario;
    if (needs && !isClaimed(needs, name)) {
      it(`${id}: is refused before the first model call`, () => {
        const { requests, endings } = enforced.cases.get(id);
        expect(requests).toEqual([]);
        expect(endings[0].error.message).toMatch(/budget\.\w+ cannot be applied/);
      });
      continue;
    }

    it(`${id}: is enforced`, () => {
      const observation = enforced.cases.get(id);
      const [{ text, outcome }] = observation.endings;
      const [{ stopReason }] = runs;
      expect(outcome?.stopReason ?? 'success').toBe(stopReason);
      expect(Boolean(text), 'an answer').toBe(stopReason === 'success');
      check(observation, outcome);
      expectSpans(observation, runs);
      expectAnalysis(observation, runs);
    });

    if (scenario.name !== 'turn limit' || !healthy.some((each) => each.id === `cap, ${mode}`)) continue;
    it(`${id}: reaches the caller as the framework’s own cap does`, () => {
      const [ours, own] = [enforced.cases.get(id), bare.cases.get(`cap, ${mode}`)].map(({ endings }) => endings[0]);
      // A hand-written loop's cap is in the app's own code.
      if (HAND_WRITTEN.includes(name)) expect(ours.error.message).toContain('stopped before it finished');
      else expect([ours.error?.type, ours.text]).toEqual([own.error?.type, own.text]);
    });
  }

  it('exports no content', () => expectNoContent(enforced.payloads));
});

it('refuses at start-up a control that the framework lacks', async () => {
  const config = { mode: 'enforce', budget: { max_result_chars: 500 } };
  const args = [...REGISTER, '--input-type=module', '--eval', "import '@anthropic-ai/claude-agent-sdk'"];
  const file = join(directory, 'config.json');
  writeFileSync(file, JSON.stringify(config));
  const capture = await startOtlpCapture();
  const { code, stderr } = await runNode(args, { env: { ...capture.env, LOOPLEDGER_CONFIG: file } }).finally(
    capture.close,
  );
  expect(code).not.toBe(0);
  expect(stderr).toContain('budget.max_result_chars cannot be applied');
});
