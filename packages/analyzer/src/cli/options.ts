import { InvalidArgumentError, Option } from 'commander';

export const createConfigOption = (): Option =>
  new Option('--config <file>', 'YAML or JSON file with tool roles and policies').env('LOOPLEDGER_CONFIG');

export const createTraceUrlOption = (): Option =>
  new Option('--trace-url <url>', 'URL of a trace in your trace backend, with {trace_id} in place of its id')
    .env('LOOPLEDGER_TRACE_URL')
    .argParser((text) => {
      if (text === '' || /^https?:\/\/.*\{trace_id\}/.test(text)) return text;
      throw new InvalidArgumentError('It must begin with http:// or https:// and contain {trace_id}.');
    });

export function createNumberOption(
  flags: string,
  help: string,
  expected: string,
  isValid: (value: number) => boolean,
): Option {
  return new Option(flags, help).argParser((text) => {
    if (text.trim() !== '' && isValid(Number(text))) return Number(text);
    throw new InvalidArgumentError(`It must be ${expected}.`);
  });
}

export interface SourceOptions {
  format: string;
  data?: string;
  config?: string;
}

export const createSourceOptions = (...moreFormats: string[]): Option[] => [
  new Option('--format <format>', 'output format').choices(['table', 'json', ...moreFormats]).default('table'),
  new Option('--data <directory>', "read a server's store instead of files"),
  createConfigOption(),
];

export interface ScopeOptions {
  service?: string;
  serviceVersion?: string;
  environment?: string;
  taskClass?: string;
  model?: string;
  tenant?: string;
  conversationId?: string;
  since?: string;
  until?: string;
}

export const createScopeOptions = (): Option[] =>
  [
    new Option('--task-class <name>', 'of this task class'),
    new Option('--service <name>', 'of this service'),
    new Option('--service-version <version>', 'of this service.version'),
    new Option('--environment <name>', 'of this environment'),
    new Option('--model <name>', 'in which this model took most turns'),
    new Option('--tenant <id>', 'of this tenant'),
    new Option('--conversation-id <id>', 'of this conversation'),
    new Option('--since <time>', 'that ended since this age (6h, 2h30m) or ISO 8601 time'),
    new Option('--until <time>', 'that ended before this age or time'),
  ].map((option) => option.helpGroup('Only the runs:'));
