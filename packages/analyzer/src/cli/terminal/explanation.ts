import type { Explanation } from '../../report/explain.ts';
import {
  formatCount,
  formatDollars,
  formatExplanation,
  formatGateDecision,
  formatQuantity,
  formatStopReason,
  formatToolCalls,
} from '../../report/format.ts';
import { indentLines, joinSections, renderSection, renderTable } from './layout.ts';
import { renderRunTable } from './summary.ts';

export function renderExplanation({ run, attempts, turns, stalls, findings, children }: Explanation): string {
  const stallStarts = new Set(stalls.map((stall) => stall.since_iteration));
  const facts = [
    `${run.service} / ${run.task_class}: ${formatStopReason(run)}`,
    ...(run.iterations === null ? [] : [formatQuantity(run.iterations, 'turn')]),
    formatQuantity(run.tool_calls, 'tool call'),
    ...(run.tokens > 0 ? [formatQuantity(run.tokens, 'token')] : []),
    run.cost_usd === null ? 'cost unknown' : formatDollars(run.cost_usd),
  ];
  const attributes = Object.entries({
    Model: run.model,
    Tenant: run.tenant,
    Conversation: run.conversation_id,
  }).flatMap(([name, value]) => (value === null ? [] : `${name} ${value}`));
  const origin = `Trace ${run.trace_id}${run.parent_run_id === null ? '' : `, child of run ${run.parent_run_id}`}`;
  return joinSections(
    renderSection(`Run ${run.run_id}`, indentLines([facts.join(', '), origin, ...attributes])),
    renderSection('What happened', indentLines(findings)),
    renderSection(
      'Ledger',
      renderTable(turns, [
        ['', (turn) => (stallStarts.has(turn.iteration) ? '>' : '')],
        ['turn>', (turn) => String(turn.iteration)],
        ['delta', (turn) => turn.delta_kind],
        ['gate', formatGateDecision],
        ['node', (turn) => turn.node ?? ''],
        ['tools', formatToolCalls],
        ['tokens>', (turn) => (turn.tokens > 0 ? formatCount(turn.tokens) : '')],
        ['cost>', (turn) => (turn.cost_usd === undefined ? '' : formatDollars(turn.cost_usd))],
        ['why', formatExplanation],
      ]),
    ),
    renderSection('Attempts', attempts.length > 1 ? renderRunTable(attempts) : []),
    renderSection('Children', renderRunTable(children)),
  );
}
