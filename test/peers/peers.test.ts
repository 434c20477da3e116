// PEER=LangChain ./dev test:stack test/peers
import { beforeAll, describe, expect, it } from 'vitest';
import { REGISTER } from '../../examples/support/child.ts';
import { buildCases, loadDriver } from '../conformance/cases.ts';
import { expectAnalysis, expectSpans, extractRuns } from '../conformance/checks.ts';
import { type AppRun, runApp } from '../conformance/harness.ts';
import { SCENARIOS } from '../conformance/scenarios.ts';
import { filterRunSpans } from '../instrumentation/run-script.ts';
import type { CapturedSpan } from '../support/otlp-capture.ts';

type Role = 'run' | 'step' | 'model' | 'tool';

interface Setup {
  peer: string;
  driver: string;
  /** The spans that the peer makes, and we therefore must not. */
  makes: Role[];
  commonjs?: boolean;
  scenarios?: string[];
}

const SETUPS: Setup[] = [
  { peer: '@ai-sdk/otel', driver: 'ai-sdk-agent', makes: ['run', 'step', 'model', 'tool'] },
  { peer: '@ai-sdk/otel, legacy spans', driver: 'ai-sdk', makes: ['run', 'model', 'tool'] },
  { peer: 'OpenInference for OpenAI', driver: 'openai-chat', makes: ['model'] },
  { peer: 'OpenInference for Anthropic', driver: 'anthropic-messages', makes: ['model'] },
  { peer: "the Anthropic SDK's own spans", driver: 'anthropic-messages', makes: ['model'] },
  { peer: "the Anthropic SDK's own spans", driver: 'anthropic-tool-runner', makes: ['run', 'model', 'tool'] },
  { peer: 'OpenInference for OpenAI Agents', driver: 'openai-agents', makes: ['run', 'step', 'model', 'tool'] },
  { peer: 'OpenInference for LangChain', driver: 'langchain-agent', makes: ['run', 'model', 'tool'] },
  {
    peer: 'OpenInference for the Claude Agent SDK',
    driver: 'claude-agent',
    makes: ['run', 'tool'],
    // An ES module's exports cannot be patched by hand.
    commonjs: true,
    scenarios: ['answer after tools'],
  },
].filter(({ peer }) => peer.includes(process.env.PEER ?? ''));

const DEFAULT_SCENARIOS = [
  'answer after tools',
  'parallel tools',
  'model error',
  'stall until the cap',
  'sub-agent',
  'many runs at once',
];
const APPS = [
  { line: '3', limit: 128, scenarios: DEFAULT_SCENARIOS },
  { line: '2', limit: 8, scenarios: ['answer after tools', 'stall until the cap'] },
  // The analyzer gets the spans of both the SDK and the private exporter.
  { line: '3', limit: 128, scenarios: ['answer after tools', 'sub-agent'], sendsCopies: true },
];
const OPERATIONS = { run: 'invoke_agent', model: 'chat', tool: 'execute_tool' };

const isOurs = (span: CapturedSpan) => span.scope === '@loopledger/instrumentation';

for (const { peer, driver: driverName, makes, commonjs, scenarios: only } of SETUPS) {
  const driver = await loadDriver(driverName);

  describe.each(APPS)(
    `${driverName} with ${peer}, on SDK line $line with a limit of $limit attributes, copies: $sendsCopies`,
    ({ line, limit, scenarios, sendsCopies }) => {
      const cases = buildCases(
        driver,
        SCENARIOS.filter(({ name }) => (only ?? scenarios).includes(name)),
      );
      let app: AppRun;
      beforeAll(async () => {
        const env = {
          APP_PEER: peer,
          APP_SDK_LINE: line,
          APP_ATTRIBUTE_LIMIT: String(limit),
          APP_SENDS_COPIES: sendsCopies ? '1' : undefined,
          APP_IS_COMMONJS: commonjs ? '1' : undefined,
          // The peer replaces the framework's uploader with its own processor.
          ...(driverName === 'openai-agents' && { OPENAI_AGENTS_DISABLE_TRACING: undefined }),
        };
        app = await runApp(driver, cases, {
          nodeArgs: [...REGISTER, '--import', './peers/app-telemetry.ts'],
          env,
          commonjs,
        });
      });

      describe.each(cases.map(({ id, runs }) => [id, runs]))('%s', (id, runs) => {
        it('is counted once by the analyzer', () => expectAnalysis(app.cases.get(id), runs));
        if (sendsCopies) {
          it('has a copy of each run with the ids of its original', () => {
            const ids = filterRunSpans(app.cases.get(id).spans).map((span) => `${span.traceId} ${span.spanId}`);
            expect([ids.length, new Set(ids).size]).toEqual([2 * runs.length, runs.length]);
          });
          return;
        }

        it('has one verdict for each iteration', () =>
          expectSpans(
            app.cases.get(id),
            runs.map(({ failedToolCalls, ...run }) => run),
          ));

        it("annotates the peer's spans and doubles none", () => {
          const { spans } = app.cases.get(id);
          const ours = spans.filter(isOurs).map((span) => span.attributes['gen_ai.operation.name'] ?? span.name);
          for (const role of makes) expect(ours).not.toContain(OPERATIONS[role] ?? 'loop.iteration');
          for (const { span, iterations, members } of extractRuns(spans)) {
            expect(isOurs(span)).toBe(!makes.includes('run'));
            expect(members.filter((member) => !isOurs(member)).length).toBeGreaterThanOrEqual(iterations.length - 1);
          }
        });

        it('leaves no span without its parent', () => {
          const { spans } = app.cases.get(id);
          const ids = new Set(spans.map((span) => `${span.traceId} ${span.spanId}`));
          const orphans = spans.filter((span) => span.parentSpanId && !ids.has(`${span.traceId} ${span.parentSpanId}`));
          expect(orphans.map(({ name }) => name)).toEqual([]);
          expect(ids.size).toBe(spans.length);
        });
      });

      if (limit < 128)
        it('fills some span to the limit', () => expect(app.payloads.join()).toMatch(/"droppedAttributesCount":[1-9]/));
      it('prints nothing', () => expect(app.stderr).not.toContain('loopledger'));
    },
  );
}
