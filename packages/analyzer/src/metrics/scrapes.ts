import type { IncomingMessage } from 'node:http';
import type { Clock } from '../common/clock.ts';
import type { IngestStore } from '../store/ingest-store.ts';

/** Sent by Prometheus and by the agents that scrape as it does. */
const SCRAPER_HEADER = 'x-prometheus-scrape-timeout-seconds';
const MAX_SCRAPERS = 100;
/** A Prometheus that is attached to an old analyzer must not see its whole past as one jump. */
const MAX_NEW_SERIES_AGE_MS = 60 * 60_000;

/**
 * Prometheus takes a series' first sample as its starting point, so an event that creates a series would never
 * count. Each scraper is therefore shown a series at zero the first time, and at its true value from then on.
 */
export class Scrapes {
  readonly #store: IngestStore;
  readonly #clock: Clock;
  readonly #previous = new Map<string, number>();
  /** The latest scrape by anyone, which stands in for a scraper not seen since the start. */
  #latest: number;

  constructor(store: IngestStore, clock: Clock) {
    this.#clock = clock;
    this.#store = store;
    this.#latest = store.readLatestScrape();
  }

  /** Records a scrape. Returns the epoch time from which series are new to the sender of the request. */
  begin({ headers, socket }: IncomingMessage): number {
    if (!headers[SCRAPER_HEADER]) return Number.POSITIVE_INFINITY;
    const scraper = `${socket.remoteAddress} ${headers['user-agent']}`;
    const now = this.#clock.getEpochMs();
    const since = Math.max(this.#previous.get(scraper) ?? this.#latest, now - MAX_NEW_SERIES_AGE_MS);
    if (this.#previous.size >= MAX_SCRAPERS) this.#previous.clear();
    this.#previous.set(scraper, now);
    this.#latest = now;
    try {
      this.#store.writeLatestScrape(now);
    } catch {
      // The metrics matter most when the disk is full.
    }
    return since;
  }
}
