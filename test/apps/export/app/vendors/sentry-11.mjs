import * as Sentry from 'sentry-11';

Sentry.init({ tracesSampleRate: 1, enableOpenTelemetrySetup: Boolean(process.env.APP_SENTRY_AS_PROVIDER) });
process.once('beforeExit', () => Sentry.close());
