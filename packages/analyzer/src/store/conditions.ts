import type { SQLInputValue } from 'node:sqlite';
import { ID_FIELDS, LABELS, type QueryScope, type RunFilter } from '../model/filter.ts';
import { OVERFLOW_LABEL_VALUE } from '../model/limits.ts';
import { PROGRESS_FLAGS, ROLLUP_FLAGS } from './run-constants.ts';
import { encodeProblemTool } from './run-row.ts';

export type Condition = [sql: string, ...values: (SQLInputValue | undefined)[]];

/** Only a literal lets SQLite use the partial index `open_runs`. */
export const IS_OPEN: Condition = [`stop_reason = 'continue'`];
export const IS_FINISHED: Condition = [`stop_reason != 'continue'`];

/** A column of the index `runs_by_tenant`, which a query must spell the same. */
export const TENANT_ROLLUP_BIT = `flags & ${ROLLUP_FLAGS.tenantRollup}`;

/** An attempt whose process was killed stays open until the idle timeout, also after the run has resumed. */
const IS_LATEST_ATTEMPT: Condition = [
  `NOT EXISTS (SELECT 1 FROM runs AS later
    WHERE later.run_id = runs.run_id AND later.attempt > runs.attempt AND later.service = runs.service)`,
];

/** Joins with AND the conditions that have no undefined value. */
export function joinConditions(conditions: Condition[]): [sql: string, values: SQLInputValue[]] {
  const given = conditions.filter((condition) => !condition.includes(undefined));
  return [['TRUE', ...given.map(([sql]) => sql)].join(' AND '), given.flatMap(([, ...values]) => values as [])];
}

export const toLabelConditions = (scope: QueryScope, timeColumn: string): Condition[] => [
  ...LABELS.map((label): Condition => [`${label} = ?`, scope[label]]),
  [`${timeColumn} >= ?`, scope.from],
  [`${timeColumn} < ?`, scope.to],
];

function toStopReasonConditions(reason: RunFilter['stop_reason']): Condition[] {
  if (reason === 'continue') return [IS_OPEN, IS_LATEST_ATTEMPT];
  return [reason === 'finished' ? IS_FINISHED : ['stop_reason = ?', reason]];
}

/** The conditions on the table `runs`. */
export function toRunConditions(filter: RunFilter): Condition[] {
  const { task_class: taskClass, tool } = filter;
  return [
    ...toLabelConditions({ ...filter, task_class: undefined }, 'ended_at'),
    ...ID_FIELDS.map((field): Condition => [`${field} = ?`, filter[field]]),
    taskClass === OVERFLOW_LABEL_VALUE ? ['flags & ?', ROLLUP_FLAGS.taskClassOverflow] : ['task_class = ?', taskClass],
    tool === OVERFLOW_LABEL_VALUE
      ? ['flags & ?', ROLLUP_FLAGS.toolAndNodeOverflow]
      : ['instr(suspects, ?)', tool === undefined ? undefined : encodeProblemTool(tool)],
    ['flags & ?', filter.progress && PROGRESS_FLAGS[filter.progress]],
    ...toStopReasonConditions(filter.stop_reason),
  ];
}
