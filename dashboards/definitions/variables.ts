import {
  DatasourceVariableBuilder,
  QueryVariableBuilder,
  TextBoxVariableBuilder,
  VariableRefresh,
  VariableSort,
} from '@grafana/grafana-foundation-sdk/dashboard';
import { METRICS } from '../metrics.ts';
import { PAST_RUNS } from '../rules/counts.ts';

export type Variable = DatasourceVariableBuilder | QueryVariableBuilder | TextBoxVariableBuilder;

/** A reference that Grafana fills in, such as `formatVariable('service:percentencode')`. */
export const formatVariable = (name: string): string => `\${${name}}`;

export const DATA_SOURCE = { type: 'prometheus', uid: formatVariable('datasource') };

export const REPLICAS = 'job=~"$job", instance=~"$instance"';

/**
 * Selects series that have the agents' own `service` label: the run counter, or a recording rule's output when the
 * scrape has renamed that label.
 */
export const selectServiceSeries = (...matchers: string[]): string =>
  `{${[`__name__=~"${METRICS.runs.name}|${PAST_RUNS}"`, 'job=~"$job|"', 'instance=~"$instance|"', 'exported_service=""', ...matchers].join(', ')}}`;

/** Chooses one value of a label among the series that `selector` selects. */
export function buildSingleSelect(name: string, label: string, selector: string): QueryVariableBuilder {
  return new QueryVariableBuilder(name)
    .label(label)
    .datasource(DATA_SOURCE)
    .query(`label_values(${selector}, ${name})`)
    .refresh(VariableRefresh.OnTimeRangeChanged)
    .sort(VariableSort.AlphabeticalCaseInsensitiveAsc);
}

/** Chooses any number of values. "All" also takes series without the label. */
export function buildMultiSelect(name: string, label: string, selector: string): QueryVariableBuilder {
  return buildSingleSelect(name, label, selector)
    .multi(true)
    .includeAll(true)
    .allValue('.*')
    .current({ text: 'All', value: '$__all' });
}

export const buildEnvironmentVariable = (): Variable =>
  buildMultiSelect('environment', 'Environment', `${METRICS.runs.name}{${REPLICAS}}`);

export function buildTextBox(name: string, label: string, text: string): TextBoxVariableBuilder {
  return new TextBoxVariableBuilder(name).label(label).defaultValue(text).current({ text, value: text });
}

export const buildReplicaVariables = (): Variable[] => [
  new DatasourceVariableBuilder('datasource').label('Data source').type('prometheus'),
  buildMultiSelect('job', 'Job', METRICS.openRuns.name).allValue('.+'),
  buildMultiSelect('instance', 'Instance', `${METRICS.openRuns.name}{job=~"$job"}`).allValue('.+'),
];
