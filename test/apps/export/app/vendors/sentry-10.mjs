import * as Sentry from 'sentry-10';

Sentry.init({ tracesSampleRate: Number(process.env.APP_SAMPLE_RATE ?? 1) });
process.once('beforeExit', () => Sentry.close());
