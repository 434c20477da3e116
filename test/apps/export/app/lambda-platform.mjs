// Preloaded into AWS's runtime interface client. It replaces the native client of Lambda's API, which delivers one
// event. The request for a second one is where Lambda freezes the process.
import { writeSync } from 'node:fs';
import { registerHooks } from 'node:module';

const headers = {
  'lambda-runtime-invoked-function-arn': 'arn',
  'lambda-runtime-aws-request-id': 'request',
  'lambda-runtime-deadline-ms': String(Date.now() + 60_000),
};
const events = [{ headers, bodyJson: '{}' }];

globalThis.lambdaClient = {
  next: async () => events.pop() ?? process.kill(process.pid, 'SIGKILL'),
  done: (_id, body) => writeSync(1, body),
  error: (_id, body) => writeSync(1, body),
};

const url = new URL('rapid-client.cjs', import.meta.url).href;
registerHooks({
  resolve: (specifier, context, next) =>
    specifier === './rapid-client.node' ? { url, shortCircuit: true } : next(specifier, context),
  load: (requested, context, next) =>
    requested === url
      ? { format: 'commonjs', source: 'module.exports = globalThis.lambdaClient;', shortCircuit: true }
      : next(requested, context),
});
