import { readdirSync } from 'node:fs';
import type { Driver, ExpectedRun, Mode, Scenario } from './types.ts';

export interface NamedDriver extends Driver {
  name: string;
}

/** One scenario in one mode, on one framework. */
export interface Case {
  id: string;
  scenario: Scenario;
  mode: Mode;
  runs: ExpectedRun[];
}

const MODES: Mode[] = ['plain', 'streaming'];

/** Every file in drivers/, or those that `FRAMEWORK=a,b` names. */
export async function loadDrivers(): Promise<NamedDriver[]> {
  const files = readdirSync(new URL('drivers', import.meta.url)).filter((file) => file.endsWith('.ts'));
  const names = process.env.FRAMEWORK?.split(',') ?? files.map((file) => file.slice(0, -'.ts'.length));
  return Promise.all(names.map(loadDriver));
}

export async function loadDriver(name: string): Promise<NamedDriver> {
  return { name, ...(await import(`./drivers/${name}.ts`)).default };
}

/** The cases that a driver can express. `SCENARIO=text` keeps those whose id holds the text. */
export function buildCases(driver: Driver, scenarios: Scenario[]): Case[] {
  return scenarios
    .filter((scenario) => !driver.cannot?.[scenario.name])
    .flatMap((scenario) => selectModes(driver, scenario).map((mode) => buildCase(driver, scenario, mode)))
    .filter(({ id }) => id.includes(process.env.SCENARIO ?? ''));
}

function selectModes(driver: Driver, { only, core }: Scenario): Mode[] {
  const modes = (only ? [only] : MODES).filter((mode) => !driver.cannot?.[mode]);
  return driver.costly && !core ? modes.slice(0, 1) : modes;
}

function buildCase(driver: Driver, scenario: Scenario, mode: Mode): Case {
  const difference = driver.differs?.[scenario.name];
  const changes = (difference?.only ?? mode) === mode ? difference?.runs : undefined;
  const runs = scenario.runs.map((run, index) => ({ ...run, ...changes?.[index] }));
  return { id: `${scenario.name}, ${mode}`, scenario, mode, runs };
}
