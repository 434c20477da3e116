import { beforeAll } from 'vitest';
import { buildCases, loadDriver } from '../conformance/cases.ts';
import { type AppOptions, type AppRun, type Observation, runApp } from '../conformance/harness.ts';
import type { Mode, Scenario } from '../conformance/types.ts';

export const MODES: Mode[] = ['plain', 'streaming'];

/** Runs the scenarios in one child process before the suite's tests, and gives the way to look one up. */
export function observeScenarios(
  framework: string,
  scenarios: Record<string, Pick<Scenario, 'script' | 'settings'>>,
  options?: AppOptions,
): (scenario: string, mode: Mode) => Observation {
  let app: AppRun;
  beforeAll(async () => {
    const driver = await loadDriver(framework);
    const named = Object.entries(scenarios).map(([name, scenario]) => ({ name, runs: [], ...scenario }));
    app = await runApp(driver, buildCases(driver, named), options);
  });
  return (scenario, mode) => app.cases.get(`${scenario}, ${mode}`);
}

/** The attributes of the runs' own spans, in the order in which the runs ended. */
export function getRuns({ spans }: Observation) {
  return spans
    .filter(({ attributes }) => 'loop.run.iterations' in attributes)
    .sort((a, b) => Number(a.end - b.end))
    .map(({ attributes }) => attributes);
}
