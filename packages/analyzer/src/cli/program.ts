import { Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { DEFAULT_THRESHOLDS } from '../report/compare.ts';
import { createBackupCommand } from './backup.ts';
import { createDoctorCommand } from './doctor/command.ts';
import { createNumberOption, createScopeOptions, createSourceOptions, createTraceUrlOption } from './options.ts';
import { createServeCommand } from './serve.ts';

const FILES_HELP = 'trace files or directories, or - for standard input';

const createCommand = (name: string, description: string, options: Option[]): Command =>
  options.reduce((built, option) => built.addOption(option), new Command(name).description(description));

/** Each action loads its own code, so no command pays for another's. */
const createCommands = (): Command[] => [
  createServeCommand(),

  createCommand('analyze', 'the three numbers per task class, and the runs and tools behind them', [
    ...createSourceOptions('html'),
    createNumberOption(
      '--limit <runs>',
      'maximum number of runs to list (default: 20 in a table, 2000 in a page, all in JSON)',
      'an integer from 0',
      (runs) => Number.isInteger(runs) && runs >= 0,
    ),
    createTraceUrlOption(),
    ...createScopeOptions(),
  ])
    .argument('[files...]', FILES_HELP)
    .action(async (files, options) => (await import('./analyze.ts')).analyzeRuns(files, options)),

  createCommand('explain', "one run's ledger turn by turn: where progress ended, why, and what it cost", [
    ...createSourceOptions(),
    new Option('--trace <id>', 'the trace to look in, where a run id was used twice'),
    createNumberOption(
      '--attempt <number>',
      'only this attempt of a resumed run',
      'an integer from 1',
      (attempt) => Number.isInteger(attempt) && attempt >= 1,
    ),
  ])
    .argument('<run>', 'a run id or a trace id, or a prefix of either')
    .argument('[files...]', FILES_HELP)
    .action(async (run, files, options) => (await import('./explain.ts')).explainRun(run, files, options)),

  createCommand('recommend', 'turn caps per task class, and what enforcing the gate would have done', [
    ...createSourceOptions(),
    ...createScopeOptions(),
  ])
    .argument('[files...]', FILES_HELP)
    .action(async (files, options) => (await import('./recommend.ts')).recommendCaps(files, options)),

  createCommand('compare', 'exit with 1 if the budget-stop rate or the steps per successful run rose', [
    ...createSourceOptions(),
    createNumberOption(
      '--alpha <probability>',
      'maximum probability of failing when nothing changed',
      'from 0.0001 to 0.5',
      (alpha) => alpha >= 0.0001 && alpha <= 0.5,
    ).default(DEFAULT_THRESHOLDS.alpha),
    createNumberOption(
      '--min-rise <percent>',
      'minimum rise that counts, in percent of the earlier value',
      'a number from 0',
      (rise) => rise >= 0,
    ).default(100 * DEFAULT_THRESHOLDS.minRise),
    ...createScopeOptions(),
  ])
    .argument('<before>', 'a trace file or directory; with --data or more files, a service.version')
    .argument('<after>', 'the same, after the change')
    .argument('[files...]', 'the traces that hold both versions')
    .action(async (before, after, files, options) =>
      (await import('./compare.ts')).compareRuns(before, after, files, options),
    ),

  createDoctorCommand(),
  createBackupCommand(),
];

/** Throws a CommanderError where commander would exit. */
export function createProgram(): Command {
  const program = new Command('loopledger')
    .description(manifest.description)
    .version(manifest.version)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride();
  for (const command of createCommands()) program.addCommand(command.exitOverride());
  return program;
}
