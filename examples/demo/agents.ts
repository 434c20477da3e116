// Five agents on the Vercel AI SDK. Like your own app, this imports nothing from loopledger.
import { openai } from '@ai-sdk/openai';
import { isStepCount, ToolLoopAgent, type ToolSet, tool } from 'ai';
import { z } from 'zod';
import { TASKS } from './script.ts';

const createTool = (description: string, execute: (input: string) => unknown) =>
  tool({ description, inputSchema: z.object({ input: z.string() }), execute: ({ input }) => execute(input) });

function createRunTools(): ToolSet {
  let source = '';
  return {
    search_docs: createTool('Search the help centre', (topic) => `An article on ${topic}.`),
    read_ledger: createTool('Read an account', (account) => (account === 'closed' ? [] : [{ account, balance: 120 }])),
    edit_file: createTool('Replace the source', (text) => {
      source = text;
      return 'Saved.';
    }),
    run_tests: createTool('Run the tests', () =>
      source === 'round' ? '12 passed' : `1 failed: ${source} is off by a cent`,
    ),
    migrate_table: createTool('Migrate one table', (table) => `Migrated ${table}.`),
    update_contact: createTool('Update a contact', (email) => {
      if (!email.includes('@')) throw new Error('400 Bad Request');
      return `Updated ${email}.`;
    }),
  };
}

await Promise.all(
  TASKS.map(async ({ agent: id, prompt }) => {
    const agent = new ToolLoopAgent({
      id,
      model: openai.chat('gpt-4o-mini'),
      tools: createRunTools(),
      stopWhen: isStepCount(12),
      maxRetries: 0,
    });
    // The script makes some model calls fail, and the report counts those runs.
    await agent.generate({ prompt }).catch((error) => {
      if (error.statusCode !== 500) throw error;
    });
  }),
);
