const REDRAW_MS = 200;
const WIDTH = 30;

/** Draws only on a terminal, and only once the work has taken long enough to notice. */
export class ProgressBar {
  readonly #terminal: NodeJS.WriteStream | undefined;
  #label = '';
  #total = 0;
  #done = 0;
  #drawnAt = performance.now();
  #isShown = false;

  constructor(stream: NodeJS.WriteStream | undefined) {
    this.#terminal = stream?.isTTY ? stream : undefined;
  }

  begin(label: string, total: number): void {
    this.#label = label;
    this.#total = total;
    this.#done = 0;
  }

  advance(amount: number): void {
    this.#done += amount;
    if (!this.#terminal || performance.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = performance.now();
    this.#isShown = true;
    this.#terminal.write(`\r${this.#label} ${this.#formatProgress()}\x1b[K`);
  }

  clear(): void {
    if (this.#isShown) this.#terminal?.write('\r\x1b[K');
    this.#isShown = false;
  }

  #formatProgress(): string {
    // A pipe has no size.
    if (this.#done > this.#total) return `${Math.round(this.#done / 1e6)} MB`;
    const share = this.#done / this.#total;
    return `[${'#'.repeat(Math.round(share * WIDTH)).padEnd(WIDTH, '-')}] ${Math.floor(share * 100)}%`;
  }
}
