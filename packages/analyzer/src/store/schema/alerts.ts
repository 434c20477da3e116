import type { DatabaseSync } from 'node:sqlite';

// `alert_receivers.id` is a hash of the receiver's URL, which is a secret and is not stored.
const ALERT_TABLES_V2 = `
  CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, service TEXT, environment TEXT, task_class TEXT,
    fired_at INTEGER, resolved_at INTEGER, first_measurement TEXT, measurement TEXT, diagnosis TEXT
  );
  CREATE INDEX alerts_by_resolution ON alerts (resolved_at);
  CREATE TABLE alert_state (id INTEGER PRIMARY KEY, body TEXT);
  CREATE TABLE alert_stall_samples (minute INTEGER PRIMARY KEY, counts TEXT);
  CREATE TABLE alert_receivers (id TEXT PRIMARY KEY, name TEXT, error TEXT);
  CREATE TABLE alert_notifications (id INTEGER PRIMARY KEY AUTOINCREMENT, receiver_id TEXT, alert_id INTEGER, status TEXT);
  CREATE INDEX alert_notifications_by_receiver ON alert_notifications (receiver_id, id);`;

export function migrateAlertsToV2(db: DatabaseSync): void {
  db.exec(ALERT_TABLES_V2);
}
