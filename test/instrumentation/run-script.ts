import { type ChildOptions, REGISTER, runNode } from '../../examples/support/child.ts';
import { type CapturedSpan, startOtlpCapture } from '../support/otlp-capture.ts';

export const AGENT = "import { runAgent, runOwnLoop } from './instrumentation/apps/agent.ts';";

export const NODE_SDK = `import { NodeSDK } from '@opentelemetry/sdk-node';
  import { context, propagation, trace } from '@opentelemetry/api';
  const startSdk = (options) => {
    const sdk = new NodeSDK({ serviceName: 'app', metricReaders: [], logRecordProcessors: [], ...options });
    sdk.start();
    return sdk;
  };`;

export const filterRunSpans = (spans: CapturedSpan[]) =>
  spans.filter((span) => 'loop.run.iterations' in span.attributes);

/** Runs an ES module, given as text, against an OTLP endpoint of its own. */
export async function runScript(script: string, env: ChildOptions['env'] = {}, nodeArgs = REGISTER) {
  const capture = await startOtlpCapture();
  try {
    const result = await runNode([...nodeArgs, '--input-type=module', '--eval', script], {
      env: { ...capture.env, ...env },
    });
    return { ...result, spans: capture.spans, runs: filterRunSpans(capture.spans).map((span) => span.attributes) };
  } finally {
    await capture.close();
  }
}
