import { PanelBuilder as BarGaugeBuilder } from '@grafana/grafana-foundation-sdk/bargauge';
import * as common from '@grafana/grafana-foundation-sdk/common';
import { DashboardLinkBuilder, FieldColorBuilder, FieldColorModeId } from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder, PromQueryFormat } from '@grafana/grafana-foundation-sdk/prometheus';
import { PanelBuilder as StatBuilder } from '@grafana/grafana-foundation-sdk/stat';
import { PanelBuilder as TableBuilder } from '@grafana/grafana-foundation-sdk/table';
import { PanelBuilder as TimeSeriesBuilder } from '@grafana/grafana-foundation-sdk/timeseries';
import { DATA_SOURCE, formatVariable } from './variables.ts';

export type Unit = 'short' | 'percentunit' | 'bytes' | 'ops' | 'opm' | 'currencyUSD';
export type Panel = BarGaugeBuilder | StatBuilder | TableBuilder | TimeSeriesBuilder;

export interface PanelOptions {
  readonly title: string;
  readonly description: string;
  /** In Grafana's 24 columns. */
  readonly width: number;
  readonly unit?: Unit;
  /** URLs by title. */
  readonly links?: Record<string, string>;
}

/** PromQL by the name of its series or column. A series' name may use `{{label}}`. */
export type Queries = Record<string, string>;

export function buildLinks(links: Record<string, string>): DashboardLinkBuilder[] {
  return Object.entries(links).map(([title, url]) => new DashboardLinkBuilder(title).url(url));
}

const getRefId = (index: number) => String.fromCharCode('A'.charCodeAt(0) + index);

function buildTargets(queries: Queries): DataqueryBuilder[] {
  return Object.entries(queries).map(([legend, expr], index) =>
    new DataqueryBuilder().refId(getRefId(index)).datasource(DATA_SOURCE).expr(expr).legendFormat(legend),
  );
}

function configurePanel<Builder extends Panel>(
  panel: Builder,
  options: PanelOptions,
  queries: DataqueryBuilder[],
): Builder {
  const { title, description, width, unit = 'short', links = {} } = options;
  panel.title(title).description(description).span(width).height(8).unit(unit).min(0);
  panel.datasource(DATA_SOURCE).targets(queries).dataLinks(buildLinks(links));
  return panel;
}

const buildInstantTargets = (queries: Queries) => buildTargets(queries).map((target) => target.instant());
const reduceToLastValue = () => new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']);

export function buildStatPanel(options: PanelOptions, queries: Queries): Panel {
  return configurePanel(new StatBuilder(), options, buildInstantTargets(queries))
    .height(4)
    .reduceOptions(reduceToLastValue())
    .colorMode(common.BigValueColorMode.None)
    .graphMode(common.BigValueGraphMode.None);
}

export function buildBarPanel(options: PanelOptions, queries: Queries): Panel {
  const panel = configurePanel(new BarGaugeBuilder(), options, buildInstantTargets(queries))
    .reduceOptions(reduceToLastValue())
    .orientation(common.VizOrientation.Horizontal)
    .displayMode(common.BarGaugeDisplayMode.Basic)
    .colorScheme(new FieldColorBuilder().mode(FieldColorModeId.PaletteClassic))
    .noValue('None');
  // Without a display name, Grafana omits the name of a single series.
  const [, label] = /^\{\{(\w+)\}\}$/.exec(Object.keys(queries).join()) ?? [];
  return label ? panel.displayName(formatVariable(`__field.labels.${label}`)) : panel;
}

export function buildGraphPanel(options: PanelOptions & { stacked?: boolean }, queries: Queries): Panel {
  const ranges = buildTargets(queries).map((target) => target.range());
  const stacking = options.stacked ? common.StackingMode.Normal : common.StackingMode.None;
  return configurePanel(new TimeSeriesBuilder(), options, ranges)
    .stacking(new common.StackingConfigBuilder().mode(stacking))
    .fillOpacity(options.stacked ? 40 : 0)
    .legend(new common.VizLegendOptionsBuilder().showLegend(true).placement(common.LegendPlacement.Bottom))
    .tooltip(new common.VizTooltipOptionsBuilder().mode(common.TooltipDisplayMode.Multi));
}

/** A row for each set of labels, and a column for each query. `units` overrides the unit by column name. */
export function buildTablePanel(options: PanelOptions & { units?: Record<string, Unit> }, columns: Queries): Panel {
  const names = Object.keys(columns);
  const getValueField = (index: number) => (names.length === 1 ? 'Value' : `Value #${getRefId(index)}`);
  const renameByName = Object.fromEntries(names.map((name, index) => [getValueField(index), name]));
  const queries = buildInstantTargets(columns).map((target) => target.format(PromQueryFormat.Table));
  const panel = configurePanel(new TableBuilder(), options, queries)
    .withTransformation({ id: 'merge', options: {} })
    .withTransformation({ id: 'organize', options: { excludeByName: { Time: true }, renameByName } })
    .sortBy([new common.TableSortByFieldStateBuilder().displayName(names[0] as string).desc(true)])
    .noValue('-');
  for (const [name, value] of Object.entries(options.units ?? {})) panel.overrideByName(name, [{ id: 'unit', value }]);
  return panel;
}
