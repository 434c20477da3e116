// The child process: runs each job of a plan through one driver, and reports what the app saw.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Answer, Driver, Ending, Job, JobReport, Load, Plan, Settings } from '../types.ts';
import { waitForStreamStart } from './stream-start.ts';
import { CANARY, createTools } from './tools.ts';

const JOB_TIMEOUT_MS = Number(process.env.JOB_TIMEOUT_MS ?? 90_000);

/** Returns a timestamp greater than the start of every span so far, which assigns spans to jobs. */
function getNextTimestamp(): number {
  const next = Date.now() + 1;
  while (Date.now() < next);
  return next;
}

/** Resolves once the model has left a request of the job hanging, and its first event, if any, has been read. */
async function waitForHungRequest(hungUrl: string, jobId: string, signal: AbortSignal): Promise<void> {
  const response = await fetch(`${hungUrl}/${encodeURIComponent(jobId)}`, { signal });
  const { stream } = await response.json();
  if (stream) await waitForStreamStart();
}

export async function main(createLoad: (loaderFile?: string) => Load | Promise<Load>): Promise<void> {
  const plan: Plan = JSON.parse(readFileSync(process.argv[2], 'utf8'));
  const load = await createLoad(plan.loaderFile);
  const driver: Driver = (await import(`../drivers/${plan.driver}.ts`)).default;
  const reports: JobReport[] = [];
  for (const job of plan.jobs) {
    const startedAt = getNextTimestamp();
    const watchdog = setTimeout(() => {
      throw new Error(`"${job.id}" never ended.`);
    }, JOB_TIMEOUT_MS);
    reports.push({ startedAt, ...(await runJob(job, (task) => driver.run(task, load), plan.hungUrl)) });
    clearTimeout(watchdog);
  }
  writeFileSync(plan.reportFile, JSON.stringify(reports));
}

async function runJob({ id, stream, settings }: Job, run, hungUrl: string): Promise<Omit<JobReport, 'startedAt'>> {
  const executed: string[] = [];
  // A job that fails before its request hangs must not keep the process alive.
  const jobEnd = new AbortController();

  async function runAgent(prompt: string, own: Settings): Promise<Answer> {
    const controller = new AbortController();
    const abort = () => controller.abort();
    const delegate = async () => {
      const { text, error } = await toEnding(runAgent(`${prompt} (delegated)`, own.delegated ?? {}));
      return text || `No answer: ${error?.name ?? 'it stopped'}.`;
    };
    if (own.abortWhenHung) waitForHungRequest(hungUrl, id, jobEnd.signal).then(abort, () => {});
    const tools = createTools({ executed, abort, delegate });
    const start = () => run({ ...own, prompt, stream, tools, signal: controller.signal });
    return own.runOptions
      ? (await import('@loopledger/instrumentation')).withRunOptions(own.runOptions, start)
      : start();
  }

  const prompt = `[${id}] Look into ${CANARY}.`;
  const prompts = settings.copies ? Array.from({ length: settings.copies }, (_, n) => `${prompt} #${n + 1}`) : [prompt];
  const endings = await Promise.all(prompts.map((each) => toEnding(runAgent(each, settings))));
  jobEnd.abort();
  return { endings, executed };
}

function toEnding(answer: Promise<Answer>): Promise<Ending> {
  return answer.then(
    ({ text, details, result }) => ({ text, details, outcome: result?.loopledger }),
    (error) => ({
      error: { type: error?.constructor?.name, name: error?.name, message: error?.message },
      outcome: error?.loopledger ?? error?.cause?.loopledger,
    }),
  );
}
