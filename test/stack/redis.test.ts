import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { buildCall, createEnforceConfig, createScript, readNextPage, runAgent } from '../control/support/agent.ts';
import { defineStoreTests } from '../control/support/store-suite.ts';
import { installDebianProgram } from './tools/install.ts';
import { findFreePort, LOOPBACK, startService } from './tools/service.ts';

const PASSWORD = 'a-test-password';
const program = await installDebianProgram('redis-server');
const ceilings = { per_day: { max_turns: 100 } };
vi.spyOn(console, 'warn').mockImplementation(() => {});

async function startRedis(port?: number) {
  port ??= await findFreePort();
  const args = ['--bind', LOOPBACK, '--port', String(port), '--save', '', '--requirepass', PASSWORD];
  const service = await startService(program, args, { ports: [port] });
  onTestFinished(() => service.stop('SIGKILL'));
  return { ...service, port, url: `redis://:${PASSWORD}@${LOOPBACK}:${port}` };
}

describe('the Redis store', () => {
  defineStoreTests(async () => (await startRedis()).url);

  it('fails a run with its work when the server dies, and serves the next once it is back', async () => {
    const redis = await startRedis();
    const config = createEnforceConfig({}, { store: redis.url, ceilings });
    const tools = { crash: () => redis.stop('SIGKILL') };
    const { outcome, turns } = await runAgent(createScript(readNextPage(1), [buildCall('crash')]), { config, tools });
    expect(turns).toHaveLength(2);
    expect(outcome).toMatchObject({ status: 'failed', error: { name: 'StoreError' }, work: { toolResults: [{}, {}] } });
    expect(outcome.error.message).not.toContain(PASSWORD);
    expect((await runAgent(readNextPage, { config })).turns).toEqual([]);

    await startRedis(redis.port);
    expect((await runAgent(createScript(), { config })).outcome.status).toBe('completed');
  });

  it('runs no tool that it cannot checkpoint, and gives up on a server that hangs', async () => {
    const redis = await startRedis();
    const script = () => {
      process.kill(redis.pid, 'SIGSTOP');
      return [buildCall('pay')];
    };
    const { outcome, executed } = await runAgent(script, {
      id: 'job',
      config: createEnforceConfig({}, { store: redis.url }),
    });
    expect(executed).toEqual([]);
    expect(outcome.error.message).toContain('no reply');
  });

  it('names a wrong password as the cause', async () => {
    const store = (await startRedis()).url.replace(PASSWORD, 'another');
    const { outcome } = await runAgent(readNextPage, { config: createEnforceConfig({}, { store, ceilings }) });
    expect(outcome.error.message).toContain('WRONGPASS');
  });

  it('does not disturb an observed run when it is down', async () => {
    const redis = await startRedis();
    await redis.stop();
    const { outcome } = await runAgent(createScript(readNextPage(1)), { config: { store: redis.url, ceilings } });
    expect(outcome.status).toBe('completed');
  });
});
