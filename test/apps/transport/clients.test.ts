// Clients and frameworks that have no adapter, or only a part of one, at pinned versions.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { checkEnforcedStop, checkHealthyRun, checkObservedStall } from '../support/checks.ts';
import { type App, createApp, PRELOAD } from '../support/harness.ts';

interface Installation {
  name: string;
  dependencies: Record<string, string>;
  /** An app's file and variant. */
  apps: string[];
  /** Apps that also run as one bundle, where no module hook applies. */
  bundled?: string[];
}

const OPENAI_APPS = ['openai chat', 'openai responses', 'openai runTools'];
const INSTALLATIONS: Installation[] = [
  {
    name: 'openai-4',
    dependencies: { openai: '4.104.0', '@anthropic-ai/sdk': '0.39.0', esbuild: '0.28.2' },
    apps: [...OPENAI_APPS, 'anthropic messages'],
    bundled: ['openai chat', 'anthropic messages'],
  },
  {
    name: 'openai-5',
    dependencies: { openai: '5.23.2', '@anthropic-ai/sdk': '0.60.0' },
    apps: [...OPENAI_APPS, 'anthropic messages'],
  },
  {
    name: 'openai-6',
    dependencies: { openai: '6.49.0', '@anthropic-ai/sdk': '0.71.2' },
    apps: [...OPENAI_APPS, 'anthropic toolRunner'],
  },
  { name: 'openai-7', dependencies: { openai: '7.83.0' }, apps: ['openai beta.responses'] },
  {
    name: 'google',
    dependencies: { '@google/genai': '3.12.0', '@google/adk': '2.0.0', zod: '4.7.3' },
    apps: ['google generateContent', 'google automaticFunctionCalling', 'google adk'],
  },
  {
    name: 'aws',
    dependencies: {
      '@aws-sdk/client-bedrock-runtime': '3.1203.0',
      '@strands-agents/sdk': '1.19.0',
      '@modelcontextprotocol/sdk': '1.32.3',
      '@opentelemetry/api': '1.9.1',
      zod: '4.7.3',
    },
    apps: ['aws converse', 'aws converseOverHttp1', 'aws strands'],
  },
  {
    name: 'genkit',
    dependencies: { genkit: '1.45.0', '@genkit-ai/google-genai': '1.42.0' },
    apps: ['genkit generate'],
  },
];

/** What the app prints after a stop. ADK, `node-fetch` and Genkit's stream reader replace the error that holds the outcome. */
function getStopOutput(label: string, isStreaming: boolean): string {
  if (label === 'genkit generate' && isStreaming) return 'Error reading from the stream';
  return /(bundled|adk)$/.test(label) ? 'The run was stopped before it finished' : 'outcome: stopped';
}

describe.each(INSTALLATIONS)('$name', ({ name, dependencies, apps, bundled = [] }) => {
  let app: App;
  beforeAll(async () => {
    app = await createApp(name, dependencies, new URL('apps', import.meta.url));
    for (const [file] of bundled.map((label) => label.split(' '))) {
      const { build } = await import(join(app.directory, '../node_modules/esbuild/lib/main.js'));
      const outfile = `${file}.bundle.cjs`;
      await build({
        absWorkingDir: app.directory,
        entryPoints: [`${file}.mjs`],
        outfile,
        bundle: true,
        platform: 'node',
      });
    }
  });
  afterAll(() => app?.remove());

  describe.each([...apps, ...bundled.map((label) => `${label} bundled`)])('%s', (label) => {
    const [file, variant, isBundled] = label.split(' ');
    const args = [...PRELOAD, isBundled ? `${file}.bundle.cjs` : `${file}.mjs`, variant];
    const streaming = { args, env: { STREAM: '1' } };

    it('completes a healthy streamed run in enforce mode', () => checkHealthyRun(app, streaming));
    it("records a stall up to the app's cap", () => checkObservedStall(app, { args }));
    it.each([{ args }, streaming])('stops a stuck run with $env', async (options) => {
      const { stdout } = await checkEnforcedStop(app, options);
      expect(stdout).toContain(getStopOutput(label, options === streaming));
    });
  });
});
