import { beforeAll, expect, it } from 'vitest';
import { runScript } from './run-script.ts';

const APP = "import './instrumentation/apps/ai-sdk-corners.ts';";
let bare: Awaited<ReturnType<typeof runScript>>;
let observed: typeof bare;
let enforced: typeof bare;

beforeAll(async () => {
  [bare, observed, enforced] = await Promise.all([
    runScript(APP, {}, []),
    runScript(APP),
    runScript(APP, { LOOPLEDGER_MODE: 'enforce', LOOPLEDGER_MAX_TURNS: '5' }),
  ]);
});

const getRuns = (app: typeof bare, name: string) => app.runs.filter((run) => run['loop.task_class'] === name);
const getResult = (app: typeof bare, name: string) => JSON.parse(app.stdout)[name];

it('changes no result when observing', () => {
  expect(bare.code).toBe(0);
  expect(observed).toMatchObject({ code: 0, stdout: bare.stdout, stderr: '' });
});

it('changes no result of a healthy run when enforcing', () => {
  const getHealthyResults = (app) => ({ ...JSON.parse(app.stdout), stuck: undefined, 'stuck stream': undefined });
  expect(getHealthyResults(enforced)).toEqual(getHealthyResults(bare));
});

it('continues the run after an approval', () => {
  const [paused, resumed] = getRuns(observed, 'approval');
  expect(paused).toMatchObject({ 'loop.stop_reason': 'needs-human', 'loop.run.iterations': 1 });
  expect(resumed).toMatchObject({
    'loop.run.id': paused['loop.run.id'],
    'loop.run.attempt': 2,
    'loop.stop_reason': 'success',
    'loop.run.iterations': 2,
    'loop.run.tool_calls': 1,
  });
});

it.each([
  ['tool added on the way', 'success'],
  ['class instances', 'success'],
  ['model by name', 'success'],
  ['low memory', 'success'],
  ['bad prompt in a stream', 'error'],
  ['output that does not parse', 'error'],
])('records "%s" as %s', (name, reason) => {
  expect(getRuns(observed, name)).toMatchObject([{ 'loop.stop_reason': reason }]);
});

it('records no run for a call without tools', () => expect(getRuns(observed, 'no tools')).toEqual([]));

it.each(['stuck', 'stuck stream'])('ends "%s" as a cap would, under a forced tool choice and toModelOutput', (name) => {
  expect(getResult(enforced, name)).toEqual({
    text: '',
    finishReason: 'tool-calls',
    stoppedBy: 'stop-condition',
    status: 'stopped',
  });
});
