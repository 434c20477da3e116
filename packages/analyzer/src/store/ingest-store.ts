import { randomBytes } from 'node:crypto';
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { Archive } from './archive.ts';
import { TraceLinks } from './archive-links.ts';
import { Journal } from './journal.ts';

/** The tables that only the server uses: received spans, the digest key, the counters and the observed caps. */
export class IngestStore {
  readonly journal: Journal;
  readonly archive: Archive;
  readonly links: TraceLinks;
  readonly #db: DatabaseSync;
  readonly #writeCounters: StatementSync;

  constructor(db: DatabaseSync) {
    this.#db = db;
    this.journal = new Journal(db);
    this.archive = new Archive(db);
    this.links = new TraceLinks(db);
    this.#writeCounters = db.prepare('INSERT OR REPLACE INTO totals VALUES (?, ?, ?)');
  }

  /** Created on first use. It must outlive the process, since digests compare only under one key. */
  loadDigestKey(): string {
    const stored = this.#db.prepare('SELECT key FROM digest_key').get();
    if (stored) return String(stored.key);
    const key = randomBytes(16).toString('hex');
    this.#db.prepare('INSERT INTO digest_key VALUES (?)').run(key);
    return key;
  }

  /** `labels` and `series` are JSON. */
  readCounters(): { labels: string; series: string }[] {
    return this.#db.prepare('SELECT labels, series FROM totals').all() as { labels: string; series: string }[];
  }

  writeCounters(labels: string, series: string, changedAt: number): void {
    this.#writeCounters.run(labels, changedAt, series);
  }

  /** Returns the labels of the deleted rows. */
  deleteCounters(changedBefore: number): string[] {
    const rows = this.#db.prepare('DELETE FROM totals WHERE changed_at < ? RETURNING labels').all(changedBefore);
    return rows.map((row) => String(row.labels));
  }

  /** JSON. */
  readObservedCaps(): string | undefined {
    return this.#db.prepare('SELECT snapshot FROM observed_caps').get()?.snapshot as string | undefined;
  }

  writeObservedCaps(snapshot: string): void {
    this.#db.prepare('INSERT OR REPLACE INTO observed_caps VALUES (1, ?)').run(snapshot);
  }

  /** Commits a page without changing any data. Throws if the disk is full. */
  writeProbe(): void {
    const version = Number(this.#db.prepare('PRAGMA user_version').get()?.user_version);
    this.#db.exec(`PRAGMA user_version = ${version}`);
  }

  readLatestScrape(): number {
    return Number(this.#db.prepare('SELECT at FROM latest_scrape').get()?.at ?? 0);
  }

  writeLatestScrape(time: number): void {
    this.#db.prepare('INSERT OR REPLACE INTO latest_scrape VALUES (1, ?)').run(time);
  }
}
