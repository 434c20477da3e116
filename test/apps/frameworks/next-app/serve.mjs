// Serves the production build, sends it one request, prints the response and exits.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { trace } from '@opentelemetry/api';
import next from 'next';

const app = next({ dev: false });
await app.prepare();
const server = createServer(app.getRequestHandler());
await once(server.listen(0, '127.0.0.1'), 'listening');
const response = await fetch(`http://127.0.0.1:${server.address().port}/api/agent`, { method: 'POST' });
console.log(await response.text());
await trace.getTracerProvider().getDelegate().forceFlush();
process.exit(0);
