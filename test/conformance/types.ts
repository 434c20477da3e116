import type { Script } from '../../examples/support/model-server.ts';

export type Mode = 'plain' | 'streaming';

/** What a scenario asks of the agent. It crosses to the child process as JSON. */
export interface Settings {
  /** The framework's own cap, in model calls. Without it, allow at least 20. */
  maxTurns?: number;
  /** The app's own stop condition: end the run once this tool has run. */
  stopAfterTool?: string;
  /** Calling this tool is how the agent answers. */
  finalTool?: string;
  /** A person must approve this tool, and nobody is there: the run pauses. */
  approvalTool?: string;
  /** A person answers the approval pause, and the app resumes the run. */
  resume?: 'approve' | 'reject';
  /** One of the framework's guardrails ends the run, at the latest when the model calls this tool. */
  forbiddenTool?: string;
  /** Names a set-up that only one driver has, for that driver's own scenarios. */
  variant?: string;

  // The app acts on these itself: a driver ignores them.
  /** Runs this many agents at once, with prompts that end in ` #1`, ` #2` and so on. */
  copies?: number;
  /** Aborts the task's signal once the model leaves a request hanging. */
  abortWhenHung?: boolean;
  /** Passed to `withRunOptions`: the one case in which the app imports the instrumentation. */
  runOptions?: Record<string, unknown>;
  /** For the agent that the `delegate` tool runs, whose prompt ends in ` (delegated)`. */
  delegated?: Settings;
}

/** Every tool takes one string argument, `path`. */
export interface Tool {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
  execute(args: { path: string }): Promise<string>;
}

export interface Task extends Settings {
  prompt: string;
  stream: boolean;
  tools: Tool[];
  signal: AbortSignal;
}

/** `import()` in an ES module app, `require()` in a CommonJS one. */
export type Load = (specifier: string) => Promise<Record<string, unknown>>;

export interface Answer {
  /** What the app would take for the agent's answer. */
  text: string | null | undefined;
  /** More of what the framework returned, as JSON without times or random ids. */
  details?: unknown;
  /** The framework's own result, where an enforced stop leaves its outcome. */
  result?: unknown;
}

/** A plain app on one framework. It imports nothing of ours, and takes the framework from `load`. */
export interface Driver {
  /** Lets the framework's errors through. */
  run(task: Task, load: Load): Promise<Answer>;
  /** Why the framework cannot express a scenario (by name), a mode, or `commonjs`. */
  cannot?: Record<string, string>;
  /** By scenario name, where the expected result differs on this framework: fields that override each expected run. */
  differs?: Record<string, { because: string; runs: Partial<ExpectedRun>[]; only?: Mode }>;
  /** Scenarios that only this framework has. */
  scenarios?: Scenario[];
  /** Exact versions to install and load in place of the workspace's. */
  packages?: Record<string, string>;
  /** Each run starts a process: stream only the core scenarios. */
  costly?: boolean;
  env?: Record<string, string>;
  /** Blanks what differs between any two runs, in the JSON of the requests and the results. */
  scrub?(json: string): string;
}

/** A field that is undefined is not checked. */
export interface ExpectedRun {
  stopReason: string;
  iterations?: number;
  toolCalls?: number;
  failedToolCalls?: number;
  /** Each iteration's `loop.delta_kind`, from the first; later ones are not checked. */
  deltas?: string[];
  /** Each iteration's `loop.node`. */
  nodes?: string[];
  /** Absent for a run that must not stall. */
  stall?: { kind: string; since_iteration: number };
  budget?: { resource: string; limit?: number };
  isChild?: boolean;
}

export interface Scenario {
  name: string;
  script: Script;
  settings?: Settings;
  /** Parents before children, then fewest iterations first. */
  runs: ExpectedRun[];
  /** Also runs as CommonJS. */
  core?: boolean;
  only?: Mode;
}

/** One scenario in one mode, as the child process gets it. */
export interface Job {
  id: string;
  stream: boolean;
  settings: Settings;
}

/** How one agent's call ended, as the app saw it. */
export interface Ending {
  text?: string | null;
  details?: unknown;
  error?: { type: string; name: string; message: string };
  /** The `loopledger` property of the result, the error or the error's cause. */
  outcome?: Record<string, unknown>;
}

export interface JobReport {
  /** In epoch milliseconds. Jobs run one after another, so this assigns spans to jobs. */
  startedAt: number;
  /** One for each copy. */
  endings: Ending[];
  /** The tools that really ran, as `name path`. */
  executed: string[];
}

export interface Plan {
  driver: string;
  jobs: Job[];
  /** Answers `GET /JOB_ID` once the model has left one of that job's requests hanging. */
  hungUrl: string;
  reportFile: string;
  /** A module beside `Driver.packages`, whose default export imports a specifier. */
  loaderFile?: string;
}
