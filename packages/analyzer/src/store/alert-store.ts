import type { DatabaseSync, SQLInputValue, SQLOutputValue, StatementSync } from 'node:sqlite';
import type { FinalStopReason } from '@loopledger/ledger';
import { DAY } from '../common/time.ts';
import type { QueryScope, RunFilter } from '../model/filter.ts';
import type { AlertRecord, AlertStatus, ClassLabels, ReceiverStatus } from './alert-record.ts';
import { joinConditions, toRunConditions } from './conditions.ts';

export interface RunOutcome extends ClassLabels {
  stop_reason: FinalStopReason;
  run_count: number;
}

export interface QueuedNotification {
  id: number;
  status: AlertStatus;
  alert: AlertRecord;
}

const OUTCOME_BATCH_SIZE = 1000;
const MAX_RESOLVED_ALERT_COUNT = 10_000;
const MAX_RESOLVED_ALERT_AGE_MS = 90 * DAY;
/** Since the alert resolved. Notifications of an alert that still fires do not expire. */
const MAX_NOTIFICATION_AGE_MS = DAY;

function toAlertRecord({
  first_measurement: _first,
  measurement,
  diagnosis,
  ...columns
}: Record<string, SQLOutputValue>): AlertRecord {
  const details = { measurement: JSON.parse(measurement as string), diagnosis: JSON.parse(diagnosis as string) };
  return { ...columns, ...details } as AlertRecord;
}

/** The tables of the built-in alerts. The caller groups related writes in a `RunStore` transaction. */
export class AlertStore {
  readonly #db: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(db: DatabaseSync) {
    this.#db = db;
  }

  /** Counts of the finished runs that ended in `[from, to)`, for a batch of runs at a time. Reads only the index. */
  *iterateOutcomes(from: number, to: number): Generator<RunOutcome[]> {
    const runs = `FROM runs INDEXED BY runs_by_time WHERE stop_reason != 'continue' AND`;
    const count = (condition: string, ...values: number[]) =>
      this.#query(
        `SELECT service, environment, task_class, stop_reason, count(*) AS run_count ${runs} ${condition} GROUP BY 1, 2, 3, 4`,
        ...values,
      ) as unknown as RunOutcome[];
    const findBatchEnd = (column: string, condition: string, ...values: number[]) =>
      this.#query(
        `SELECT ${column} ${runs} ${condition} ORDER BY 1 LIMIT 1 OFFSET ${OUTCOME_BATCH_SIZE}`,
        ...values,
      )[0]?.[column] as number | undefined;
    const inRange = 'ended_at >= ? AND ended_at < ?';
    const afterTie = 'ended_at > ? AND ended_at < ?';
    const inTie = 'ended_at = ? AND first_id >= ?';
    for (let start = from, range = inRange; ; range = afterTie) {
      const end = findBatchEnd('ended_at', range, start, to);
      yield count(range, start, end ?? to);
      if (end === undefined) return;
      // Any number of runs may have ended at the same time, so those are counted in batches of their own.
      for (let firstId = -1; firstId !== Infinity;) {
        const nextId = findBatchEnd('first_id', inTie, end, firstId) ?? Infinity;
        yield count(`${inTie} AND first_id < ?`, end, firstId, nextId);
        firstId = nextId;
      }
      start = end;
    }
  }

  /** The open runs that match `filter`, counted by task class. */
  countOpenRuns(filter: RunFilter): (ClassLabels & { run_count: number })[] {
    const [sql, values] = joinConditions(toRunConditions({ ...filter, stop_reason: 'continue' }));
    const query = `SELECT service, environment, task_class, count(*) AS run_count
      FROM runs INDEXED BY open_runs WHERE ${sql} GROUP BY 1, 2, 3`;
    return this.#query(query, ...values) as unknown as (ClassLabels & { run_count: number })[];
  }

  listFiring(): AlertRecord[] {
    return this.#query('SELECT * FROM alerts WHERE resolved_at IS NULL ORDER BY id').map(toAlertRecord);
  }

  /** The alerts that fired at some time within the scope: firing ones first, then newest first. */
  list(scope: QueryScope, limit: number): AlertRecord[] {
    const { service = null, environment = null, task_class = null, from = -Infinity, to = Infinity } = scope;
    const query = `SELECT * FROM alerts
      WHERE service = ifnull(?, service) AND environment = ifnull(?, environment) AND task_class = ifnull(?, task_class)
        AND (resolved_at IS NULL OR resolved_at >= ?) AND fired_at < ?
      ORDER BY resolved_at IS NULL DESC, id DESC LIMIT ?`;
    return this.#query(query, service, environment, task_class, from, to, limit).map(toAlertRecord);
  }

  /** Also queues a `firing` notification for each receiver. */
  insertFiring(alert: Omit<AlertRecord, 'id' | 'resolved_at'>): void {
    const { name, service, environment, task_class, fired_at, measurement, diagnosis } = alert;
    const details = [measurement, measurement, diagnosis].map((value) => JSON.stringify(value));
    const query = 'INSERT INTO alerts VALUES (NULL, ?, ?, ?, ?, ?, NULL, ?, ?, ?) RETURNING id';
    const [row] = this.#query(query, name, service, environment, task_class, fired_at, ...details);
    this.enqueueNotifications(row?.id as number, 'firing');
  }

  updateFiring({ id, measurement, diagnosis }: AlertRecord): void {
    const query = 'UPDATE alerts SET measurement = ?, diagnosis = ? WHERE id = ?';
    this.#query(query, JSON.stringify(measurement), JSON.stringify(diagnosis), id);
  }

  /** Also queues a `resolved` notification for each receiver. */
  resolve(id: number, now: number): void {
    this.#query(
      'UPDATE alerts SET resolved_at = max(fired_at, ?), measurement = first_measurement WHERE id = ?',
      now,
      id,
    );
    this.enqueueNotifications(id, 'resolved');
  }

  /** Deletes the resolved alerts and the undelivered notifications that are past their limits. */
  prune(now: number): void {
    this.#query(
      `DELETE FROM alerts WHERE resolved_at < ? OR id IN (
        SELECT id FROM alerts WHERE resolved_at IS NOT NULL ORDER BY resolved_at DESC LIMIT -1 OFFSET ?)`,
      now - MAX_RESOLVED_ALERT_AGE_MS,
      MAX_RESOLVED_ALERT_COUNT,
    );
    this.#query(
      `DELETE FROM alert_notifications WHERE NOT EXISTS (
        SELECT 1 FROM alerts WHERE id = alert_id AND (resolved_at IS NULL OR resolved_at >= ?))`,
      now - MAX_NOTIFICATION_AGE_MS,
    );
  }

  readState(): string | undefined {
    return this.#query('SELECT body FROM alert_state')[0]?.body as string | undefined;
  }

  writeState(body: string): void {
    this.#query('INSERT OR REPLACE INTO alert_state VALUES (1, ?)', body);
  }

  /** The stalled open runs by task class key, at each sampled minute. */
  readStallSamples(): Map<number, Map<string, number>> {
    const rows = this.#query('SELECT minute, counts FROM alert_stall_samples');
    return new Map(rows.map(({ minute, counts }) => [minute as number, new Map(JSON.parse(counts as string))]));
  }

  /** Also deletes the samples before `minMinute`. */
  writeStallSample(minute: number, counts: Map<string, number>, minMinute: number): void {
    this.#query('INSERT OR REPLACE INTO alert_stall_samples VALUES (?, ?)', minute, JSON.stringify([...counts]));
    this.#query('DELETE FROM alert_stall_samples WHERE minute < ?', minMinute);
  }

  /** Deletes the other receivers with their queues, and queues the firing alerts for each new receiver. */
  setReceivers(receivers: readonly { id: string; name: string }[]): void {
    const ids = JSON.stringify(receivers.map(({ id }) => id));
    this.#query('DELETE FROM alert_receivers WHERE id NOT IN (SELECT value FROM json_each(?))', ids);
    this.#query('DELETE FROM alert_notifications WHERE receiver_id NOT IN (SELECT id FROM alert_receivers)');
    for (const { id, name } of receivers) {
      if (this.#query('UPDATE alert_receivers SET name = ? WHERE id = ? RETURNING id', name, id).length > 0) continue;
      this.#query('INSERT INTO alert_receivers VALUES (?, ?, NULL)', id, name);
      this.#query(
        "INSERT INTO alert_notifications SELECT NULL, ?, id, 'firing' FROM alerts WHERE resolved_at IS NULL ORDER BY id",
        id,
      );
    }
  }

  listReceivers(): ReceiverStatus[] {
    const pendingCount = 'SELECT count(*) FROM alert_notifications WHERE receiver_id = alert_receivers.id';
    const query = `SELECT name, (${pendingCount}) AS pending_count, error FROM alert_receivers ORDER BY name`;
    return this.#query(query) as unknown as ReceiverStatus[];
  }

  setReceiverError(receiverId: string, error: string | null): void {
    this.#query('UPDATE alert_receivers SET error = ? WHERE id = ? AND error IS NOT ?', error, receiverId, error);
  }

  /** Oldest first. */
  listNotifications(receiverId: string, limit: number): QueuedNotification[] {
    const query = `SELECT queued.id AS notification_id, status, alerts.*
      FROM alert_notifications AS queued JOIN alerts ON alerts.id = alert_id
      WHERE receiver_id = ? ORDER BY queued.id LIMIT ?`;
    return this.#query(query, receiverId, limit).map(({ notification_id, status, ...alert }) => ({
      id: notification_id as number,
      status: status as AlertStatus,
      alert: toAlertRecord(alert),
    }));
  }

  /** Deletes the receiver's notifications up to and including `lastId`. */
  deleteNotifications(receiverId: string, lastId: number): void {
    this.#query('DELETE FROM alert_notifications WHERE receiver_id = ? AND id <= ?', receiverId, lastId);
  }

  /** Queues a notification for each receiver. */
  enqueueNotifications(alertId: number, status: AlertStatus): void {
    this.#query('INSERT INTO alert_notifications SELECT NULL, id, ?, ? FROM alert_receivers', alertId, status);
  }

  #query(sql: string, ...values: SQLInputValue[]): Record<string, SQLOutputValue>[] {
    return this.#statements.getOrInsertComputed(sql, () => this.#db.prepare(sql)).all(...values);
  }
}
