import type { DatabaseSync } from 'node:sqlite';
import { TENANT_ROLLUP_BIT } from '../conditions.ts';
import { recountStoredRuns } from '../rollups.ts';

export const RUN_TABLES_V1 = `
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY, arrived_at INTEGER, run_id TEXT, attempt INTEGER, trace_id TEXT, parent_run_id TEXT,
    ended_at REAL, service TEXT, service_version TEXT, environment TEXT, task_class TEXT, stop_reason TEXT,
    flags INTEGER, suspects TEXT, body TEXT
  );
  CREATE UNIQUE INDEX runs_by_key ON runs (run_id, attempt, trace_id);
  CREATE INDEX runs_by_time
    ON runs (ended_at, id, service, service_version, environment, task_class, stop_reason, flags, suspects);
  CREATE INDEX runs_by_parent ON runs (parent_run_id) WHERE parent_run_id IS NOT NULL;
  CREATE INDEX open_runs ON runs (ended_at) WHERE stop_reason = 'continue';
  CREATE TABLE rollups (
    grain INTEGER, start INTEGER, service TEXT, service_version TEXT, environment TEXT, task_class TEXT, tally TEXT,
    UNIQUE (grain, start, service, service_version, environment, task_class)
  );
  CREATE TABLE rolled_up (through_id INTEGER);
  INSERT INTO rolled_up VALUES (0);`;

// `runs_by_time` holds the columns that a list filters by, so that a search does not read the wide rows.
const RUN_TABLES_V2 = `
  ALTER TABLE runs ADD model TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD tenant TEXT;
  ALTER TABLE runs ADD conversation_id TEXT;
  ALTER TABLE runs ADD cost_usd REAL;
  ALTER TABLE runs ADD first_id INTEGER;
  ALTER TABLE runs ADD first_ended_at REAL;
  ALTER TABLE runs ADD finished_id INTEGER;
  DROP INDEX runs_by_time;
  DROP INDEX open_runs;
  DROP TABLE rollups;
  UPDATE runs SET first_id = id, first_ended_at = ended_at, finished_id = iif(stop_reason = 'continue', NULL, id);
  CREATE INDEX runs_by_time ON runs (
    ended_at, first_id, finished_id, service, service_version, environment, task_class, model, tenant, stop_reason,
    flags, suspects
  );
  CREATE INDEX open_runs ON runs (first_ended_at, first_id) WHERE stop_reason = 'continue';
  CREATE INDEX runs_by_tenant ON runs (tenant, ${TENANT_ROLLUP_BIT}, ended_at) WHERE tenant IS NOT NULL;
  CREATE INDEX runs_by_conversation ON runs (conversation_id, ended_at, first_id) WHERE conversation_id IS NOT NULL;
  CREATE TABLE rollups (
    tenant TEXT, width_ms INTEGER, start INTEGER, service TEXT, service_version TEXT, environment TEXT,
    task_class TEXT, model TEXT, aggregate TEXT,
    UNIQUE (tenant, width_ms, start, service, service_version, environment, task_class, model)
  );`;

/** Format 2 counts every stall of a run, so the stall flags and the rollups are computed again from the runs. */
export function migrateRunsToV2(db: DatabaseSync): void {
  db.exec(RUN_TABLES_V2);
  recountStoredRuns(db);
}
