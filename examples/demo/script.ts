/** What the scripted model does in one turn: call a tool, answer, or fail. */
export type Action = { tool: string; input: string } | 'answer' | 'fail';

export interface Task {
  agent: string;
  prompt: string;
  /** A run that outlasts its actions starts them again. */
  actions: Action[];
}

const buildCalls = (tool: string, ...inputs: string[]): Action[] => inputs.map((input) => ({ tool, input }));
const takeWords = (count: number, words: string): string[] => words.split(' ').slice(0, count);

const TOPICS = 'refunds invoices passwords exports seats';
const ACCOUNTS = 'sales payroll rent taxes';
const TABLES = 'users teams plans orders items payments refunds coupons tickets notes files events audits';

const buildLookup = (topics: number): Action[] => [
  ...buildCalls('search_docs', ...takeWords(topics, TOPICS)),
  'answer',
];
const buildReconciliation = (accounts: number): Action[] => [
  ...buildCalls('read_ledger', ...takeWords(accounts, ACCOUNTS)),
  'answer',
];
const buildRepeatedReads = (accounts: number): Action[] =>
  buildCalls('read_ledger', ...takeWords(accounts, ACCOUNTS), ...Array(12).fill('closed'));
const buildFixes = (...fixes: string[]): Action[] =>
  fixes.flatMap((fix) => [...buildCalls('edit_file', fix), ...buildCalls('run_tests', 'all')]);
const buildMigration = (tables: number): Action[] => [
  ...buildCalls('migrate_table', ...takeWords(tables, TABLES)),
  'answer',
];
const buildSync = (email: string, end: Action): Action[] => [...buildCalls('update_contact', email), end];

export const AGENTS: Record<string, { description: string; runs: Action[][] }> = {
  'answer-ticket': { description: 'healthy', runs: [1, 2, 2, 2, 3, 3, 2, 5].map(buildLookup) },
  reconcile: {
    description: 'sometimes repeats one call',
    runs: [
      buildReconciliation(2),
      buildReconciliation(3),
      buildReconciliation(3),
      buildReconciliation(4),
      buildRepeatedReads(1),
      buildRepeatedReads(3),
    ],
  },
  'fix-tests': {
    description: 'sometimes alternates between two edits',
    runs: [
      [...buildFixes('round'), 'answer'],
      [...buildFixes('floor', 'round'), 'answer'],
      [...buildFixes('ceil', 'round'), 'answer'],
      buildFixes('floor', 'ceil'),
    ],
  },
  migrate: { description: 'hits its cap while still making progress', runs: [8, 10, 13, 13].map(buildMigration) },
  'sync-crm': {
    description: 'fails: its tool and its model return errors',
    runs: [buildSync('ada@example.com', 'answer'), buildSync('no address', 'fail'), buildSync('none', 'fail')],
  },
};

export const TASKS: Task[] = Object.entries(AGENTS).flatMap(([agent, { runs }]) =>
  runs.map((actions, index) => ({ agent, prompt: `Do task ${index + 1} of ${agent}.`, actions })),
);
