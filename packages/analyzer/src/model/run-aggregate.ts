/** The counters behind every statistic. Each table maps a key, such as a tool's name, to a row of these columns. */
const COLUMNS = {
  /** By stop reason. */
  outcomes: [
    'runs',
    'unjudged',
    'inferred',
    'endedStalled',
    'turns',
    'tokens',
    'noProgressTurns',
    'noProgressTokens',
    'gatedRuns',
    'gatedTurns',
    'gatedTokens',
    'pricedRuns',
    'nanodollars',
  ],
  /** By number of iterations. */
  steps: ['success', 'stalledStops', 'otherStops', 'other'],
  /** By kind. */
  stalls: ['runs'],
  /** By turn cap. */
  caps: ['runs'],
  /** By the resource that ran out. */
  resources: ['runs'],
  tools: ['calls', 'failures', 'noProgressTurns', 'stalledRuns', 'failingRuns', 'oversized', 'oversizedBytes'],
  nodes: ['turns', 'noProgressTurns'],
  /** The turns inside stalls: in one row with an empty key, and by tool. */
  stallCosts: ['turns', 'unpricedTurns', 'nanodollars'],
  toolStallCosts: ['turns', 'unpricedTurns', 'nanodollars'],
} as const;

type Table = keyof typeof COLUMNS;
export type Row<T extends Table> = Record<(typeof COLUMNS)[T][number], number>;
type AnyRow = Record<string, number>;
type EncodedRow = [key: string, ...counts: number[]];

const TABLES = Object.keys(COLUMNS) as Table[];
const ZERO_ROWS = Object.fromEntries(
  TABLES.map((table) => [table, Object.fromEntries(COLUMNS[table].map((column) => [column, 0]))]),
) as Record<Table, AnyRow>;

/** Holds sums only, so aggregates merge in any order and a run can be subtracted. */
export class RunAggregate {
  readonly #tables: Partial<Record<Table, Map<string, AnyRow>>> = {};

  /** Creates the row on first use. */
  getRow<T extends Table>(table: T, key: string): Row<T> {
    this.#tables[table] ??= new Map();
    const rows: Map<string, AnyRow> = this.#tables[table];
    return (rows.get(key) ?? rows.getOrInsert(key, { ...ZERO_ROWS[table] })) as Row<T>;
  }

  /** Leaves out rows whose runs were all subtracted. */
  getRows<T extends Table>(table: T): [key: string, row: Row<T>][] {
    const rows = [...(this.#tables[table] ?? [])];
    return rows.filter(([, row]) => Object.values(row).some(Boolean)) as [string, Row<T>][];
  }

  sum<T extends Table>(table: T, column: keyof Row<T>): number {
    let sum = 0;
    for (const row of this.#tables[table]?.values() ?? []) sum += (row as Row<T>)[column];
    return sum;
  }

  encode(): EncodedAggregate {
    return TABLES.map((table) => {
      const encoded: EncodedRow[] = [];
      for (const [key, row] of this.#tables[table] ?? []) {
        const counts = Object.values(row);
        if (counts.some(Boolean)) encoded.push([key, ...counts]);
      }
      return encoded;
    });
  }

  add(encoded: EncodedAggregate): this {
    TABLES.forEach((table, index) => {
      const columns = COLUMNS[table];
      for (const counts of encoded[index] ?? []) {
        const row: AnyRow = this.getRow(table, counts[0]);
        for (let offset = 0; offset < columns.length; offset++) {
          (row[columns[offset] as string] as number) += counts[offset + 1] as number;
        }
      }
    });
    return this;
  }
}

/** An aggregate as it is stored. Reordering tables or columns changes the store's format. */
export type EncodedAggregate = EncodedRow[][];

/** Only the tables that the three numbers need, for speed. */
export const selectKeyTables = (encoded: EncodedAggregate): EncodedAggregate =>
  encoded.slice(0, TABLES.indexOf('stalls') + 1);

export const mergeAggregates = (aggregates: Iterable<RunAggregate>): RunAggregate =>
  [...aggregates].reduce((sum, aggregate) => sum.add(aggregate.encode()), new RunAggregate());

/** The aggregate under `key`, created on first use. */
export const getOrCreateAggregate = <Key>(aggregates: Map<Key, RunAggregate>, key: Key): RunAggregate =>
  aggregates.getOrInsertComputed(key, () => new RunAggregate());
