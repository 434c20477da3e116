import type { DatabaseSync } from 'node:sqlite';

// Format 1 creates these on first use, so a store of that format may lack any of them.
// `journal.entry` is AUTOINCREMENT because `traces.through` refers to entries that have been deleted.
const INGEST_TABLES_V1 = `
  CREATE TABLE IF NOT EXISTS journal (entry INTEGER PRIMARY KEY AUTOINCREMENT, arrivals BLOB);
  CREATE TABLE IF NOT EXISTS traces (
    id INTEGER PRIMARY KEY, lookup INTEGER, trace_id TEXT, written_at INTEGER, open INTEGER,
    through INTEGER, spans INTEGER, runs TEXT, retired TEXT, facts BLOB
  );
  CREATE INDEX IF NOT EXISTS traces_by_lookup ON traces (lookup);
  CREATE INDEX IF NOT EXISTS open_traces ON traces (id) WHERE open;
  CREATE TABLE IF NOT EXISTS digest_key (key TEXT);
  CREATE TABLE IF NOT EXISTS totals (labels TEXT PRIMARY KEY, changed_at INTEGER, series TEXT);
  CREATE TABLE IF NOT EXISTS latest_scrape (id INTEGER PRIMARY KEY, at INTEGER);`;

// `traces.retired` is no longer read. Dropping it would rewrite the table.
const INGEST_TABLES_V2 = `
  ALTER TABLE traces ADD has_segments INTEGER;
  ALTER TABLE traces ADD joined_to TEXT;
  CREATE TABLE trace_links (id INTEGER PRIMARY KEY, link TEXT UNIQUE, trace_key TEXT, written_at INTEGER);
  CREATE TABLE observed_caps (id INTEGER PRIMARY KEY, snapshot TEXT);
  UPDATE totals SET series = replace(series, '"bornAt":', '"createdAt":');`;

export function migrateIngestToV2(db: DatabaseSync): void {
  db.exec(INGEST_TABLES_V1);
  db.exec(INGEST_TABLES_V2);
}
