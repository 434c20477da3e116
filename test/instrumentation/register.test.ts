import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { AGENT, runScript } from './run-script.ts';

const directory = mkdtempSync(join(tmpdir(), 'loopledger-register-'));
afterAll(() => rmSync(directory, { recursive: true }));

function writeFixture(name: string, content: string): string {
  const path = join(directory, name);
  mkdirSync(join(path, '..'), { recursive: true });
  writeFileSync(path, content);
  return path;
}

describe('settings', () => {
  it.each([
    [{ LOOPLEDGER_MODE: 'enforced' }, 'LOOPLEDGER_MODE'],
    [{ LOOPLEDGER_ENDPOINT: 'localhost:4318' }, 'LOOPLEDGER_ENDPOINT'],
    [{ LOOPLEDGER_MAX_TURNS: '0' }, 'LOOPLEDGER_MAX_TURNS'],
    [{ LOOPLEDGER_CONFIG: join(directory, 'absent.yml') }, 'absent.yml'],
    [{ LOOPLEDGER_CONFIG: writeFixture('typo.yml', 'budget:\n  max_turn: 3\n') }, 'budget.max_turn'],
  ])('stop the start-up when they are bad: %o', async (env, named) => {
    const app = await runScript("console.log('started')", env);
    expect(app).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(named) });
  });

  it('only record what a limit would have done, unless the mode is enforce', async () => {
    const script = `${AGENT} const { text, loopledger } = await runAgent({ turns: 6 }); console.log(text || loopledger.stopReason);`;
    const observed = await runScript(script, { LOOPLEDGER_MAX_TURNS: '3' });
    expect(observed).toMatchObject({
      stdout: 'Done.\n',
      runs: [{ 'loop.stop_reason': 'success', 'loop.enforced': false }],
    });
    expect(observed.spans.some((span) => span.attributes['loop.allowed_next'] === false)).toBe(true);

    const enforced = await runScript(script, { LOOPLEDGER_MAX_TURNS: '3', LOOPLEDGER_MODE: 'enforce' });
    expect(enforced).toMatchObject({
      stdout: 'budget-exhausted\n',
      runs: [{ 'loop.run.iterations': 3, 'loop.enforced': true }],
    });
  });

  it("limit an app's own loop around single steps of the AI SDK as one run", async () => {
    const script = `${AGENT} await runOwnLoop().catch((error) => console.log(error.name, error.loopledger.spent.turns));`;
    const app = await runScript(script, {
      LOOPLEDGER_MAX_TURNS: '3',
      LOOPLEDGER_MODE: 'enforce',
    });
    expect(app.stdout).toBe('RunStoppedError 3\n');
    expect(new Set(app.runs.map((run) => run['loop.run.id'])).size).toBe(1);
  });

  it('export the prompt as the objective only when content capture is on', async () => {
    const env = { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'true' };
    expect((await runScript(`${AGENT} await runAgent();`, env)).runs[0]['loop.objective']).toBe('Read the files.');
  });
});

describe('module hooks', () => {
  it('load no framework and no SDK for an app that uses none', async () => {
    const log = `data:text/javascript,import { registerHooks } from 'node:module';
      registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) });`;
    const { stdout } = await runScript('', {}, ['--import', log, '--import', '@loopledger/instrumentation/register']);
    const packages = [...stdout.matchAll(/^.*node_modules\/((?:@[^/]+\/)?[^/]+)/gm)].map(([, name]) => name);
    expect(packages).toContain('import-in-the-middle');
    expect(packages.join()).not.toMatch(/\bai\b|openai|anthropic|langchain|mastra|sdk-|exporter|grpc|redis|prices/);
    expect(stdout).not.toContain('yaml.js');
  });

  it('let a one-liner import a framework', async () => {
    expect(await runScript("import 'openai';")).toMatchObject({ code: 0, stderr: '' });
  });

  it.each(['@loopledger/instrumentation/register', '@loopledger/instrumentation'])(
    'let %s be preloaded with --require beside asynchronous hooks',
    async (entry) => {
      const script = `import { register } from 'node:module'; register('data:text/javascript,'); await import('node:os');`;
      expect(await runScript(script, {}, ['--disable-warning=DEP0205', '--require', entry])).toMatchObject({
        code: 0,
        stderr: '',
      });
    },
  );

  it('warn about a framework that was imported beside the instrumentation', async () => {
    const { stderr } = await runScript("import '@loopledger/instrumentation/register'; import 'openai';", {}, []);
    expect(stderr).toMatch(/loaded before the instrumentation.*openai/);
  });

  it('warn once about a version that is not supported and a hook that did not take, and leave the module working', async () => {
    writeFixture(
      'node_modules/ai/package.json',
      '{ "name": "ai", "version": "3.4.0", "type": "module", "exports": "./dist/index.js" }',
    );
    writeFixture('node_modules/ai/dist/index.js', "export const generateText = () => 'still works';");
    const main = writeFixture(
      'main.mjs',
      `import { createRequire } from 'node:module'; import { generateText } from 'ai';
      console.log(generateText(), createRequire(import.meta.url)('ai').generateText());`,
    );
    const app = await runScript(`import ${JSON.stringify(main)};`);
    expect(app.stdout).toBe('still works still works\n');
    expect(app.stderr.trim().split('\n')).toEqual([
      expect.stringContaining('ai 3.4.0 is not a supported version ('),
      expect.stringContaining('could not hook ai'),
    ]);
  });
});
