// A scripted hand-written agent on the public API.
import { runLoop } from '@loopledger/instrumentation';

export const SUMMARY = 'This is what I have.';
export const ANSWER = 'The answer.';

export const buildCall = (tool: string, args: unknown = {}) => ({ tool, arguments: args });
/** Reads another page on every turn, and never answers. */
export const readNextPage = (turn: number) => [buildCall('read_page', { page: turn })];
/** One batch of calls a turn, then the answer. */
export const createScript =
  (...batches) =>
  (turn: number) =>
    batches[turn - 1] ?? [];
export const createEnforceConfig = (budget = {}, rest = {}) => ({ mode: 'enforce', budget, ...rest });

const describePage = ({ page }) =>
  `Page ${page} is about ${String(page).replace(/\d/g, (digit) => 'abcdefghij'[digit])}.`;

/** `script` gives each turn's calls. `tools` replaces what a tool does; others return something new for each page. */
export async function runAgent(script, { tools = {}, usage = undefined, model = 'stub', ...options } = {}) {
  const turns = [];
  const executed = [];
  const shown = [];
  const outcome = await runLoop({ name: 'agent', ...options }, async (run) => {
    async function perform(made) {
      const execute = (given) => {
        executed.push(made.tool);
        return (tools[made.tool] ?? describePage)(made.arguments, { ...given, run });
      };
      shown.push(await run.tool(made, execute).catch((error) => `Error: ${error.message}`));
    }

    for (;;) {
      const reply = await run.model({ model }, async (turn) => {
        const number = turns.push(turn);
        const calls = turn.withoutTools ? [] : await script(number, shown);
        return {
          text: turn.withoutTools ? SUMMARY : ANSWER,
          calls: calls.map((made, index) => ({ id: `${number}-${index}`, ...made })),
          usage: usage ? usage(number) : { inputTokens: 100, outputTokens: 10 },
        };
      });
      if (reply.calls.length === 0) return reply.text;
      await Promise.all(reply.calls.map(perform));
    }
  });
  return { outcome, turns, executed, shown };
}
