import { renderReport } from '../doctor-output.ts';
import { printResult } from '../output.ts';
import { checkAnalyzer } from './analyzer-check.ts';
import { EventSummary } from './event-summary.ts';
import { buildReport } from './report.ts';
import { runApp } from './run-app.ts';

export interface DoctorOptions {
  analyzer?: string;
  format: string;
}

const PROBLEMS_EXIT_CODE = 1;

export async function diagnoseApp(command: string[], { analyzer, format }: DoctorOptions): Promise<void> {
  const summary = new EventSummary();
  // The app's output must not mix with JSON.
  const { fd } = format === 'json' ? process.stderr : process.stdout;
  const exit = await runApp(command, fd, (event) => summary.add(event));
  const report = buildReport(summary, exit, await checkAnalyzer(summary, analyzer));
  await printResult(format, report, renderReport);
  if (report.problems.length > 0) process.exitCode = PROBLEMS_EXIT_CODE;
}
