import { registerOTel } from '@vercel/otel';

export async function register() {
  registerOTel({ serviceName: 'billing' });
  if (process.env.NEXT_RUNTIME === 'nodejs') await import('@loopledger/instrumentation/register');
}
