import { formatQuantity } from '../report/format.ts';
import type { DoctorReport } from './doctor/report.ts';
import { indentLines, joinSections, renderSection, renderTable } from './terminal/layout.ts';

function describeApp({ runtimes, mode, exit, runs }: DoctorReport): string {
  const ending = exit.signal ? `killed by ${exit.signal}` : `exit code ${exit.code}`;
  return [...runtimes, ...(runs.length > 0 ? [`${mode} mode`] : []), ending].join(', ');
}

function describeAnalyzer({ analyzer }: DoctorReport): string[] {
  if (!analyzer) return [];
  const { url, error, found_runs, checked_runs } = analyzer;
  return [
    error ? `${url}: not checked (${error})` : `${url} has ${found_runs} of ${formatQuantity(checked_runs, 'run')}`,
  ];
}

function renderLimits({ limits, runs }: DoctorReport): string[] {
  if (limits.length === 0) return indentLines(runs.length > 0 ? ['None is configured.'] : []);
  return renderTable(limits, [
    ['limit', (limit) => limit.name],
    ['value>', (limit) => String(limit.value ?? '')],
    ['framework', (limit) => limit.framework],
    ['binds', (limit) => (limit.binds ? 'yes' : `no, ${limit.reason}`)],
  ]);
}

export function renderReport(report: DoctorReport): string {
  const { hooks, runs, calls_outside_runs, destinations, warnings, problems } = report;
  const hookLines = renderTable(hooks, [
    ['name', (hook) => hook.name],
    ['version', (hook) => hook.version ?? ''],
    ['hooked', (hook) => (hook.hooked ? 'yes' : 'no')],
  ]);
  const runLines = renderTable(runs, [
    ['framework', (group) => group.framework],
    ['task class', (group) => group.task_class],
    ['runs>', (group) => String(group.runs)],
    ['iterations>', (group) => String(group.iterations)],
    ['stop reason', (group) => group.stop_reason],
  ]);
  const callLines = renderTable(calls_outside_runs, [
    ['provider', (call) => call.provider ?? ''],
    ['model', (call) => call.model ?? ''],
    ['calls>', (call) => String(call.calls)],
    ['reason', (call) => call.reason],
  ]);
  const destinationLines = renderTable(destinations, [
    ['destination', (destination) => destination.url],
    ['exporter', (destination) => destination.exporter],
    ['delivered>', (destination) => String(destination.delivered_spans)],
    ['error', (destination) => destination.error ?? ''],
  ]);
  const problemLines = problems.flatMap(({ cause, fix }) => [`- ${cause}`, `  Fix: ${fix}`]);
  return `\n${joinSections(
    renderSection('App', indentLines([describeApp(report)])),
    renderSection('Hooks', hookLines),
    renderSection('Runs', runLines),
    renderSection('Model calls in no run', callLines),
    renderSection('Limits', renderLimits(report)),
    renderSection('Spans', destinationLines),
    renderSection('Analyzer', indentLines(describeAnalyzer(report))),
    renderSection('Warnings', indentLines(warnings)),
    renderSection('Problems', indentLines(problems.length > 0 ? problemLines : ['None found.'])),
  )}`;
}
