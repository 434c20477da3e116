import { Command, InvalidArgumentError, Option } from 'commander';

function parseHttpUrl(text: string): string {
  if (/^https?:$/.test(URL.parse(text)?.protocol ?? '')) return text;
  throw new InvalidArgumentError('It must begin with http:// or https://.');
}

export const createDoctorCommand = (): Command =>
  new Command('doctor')
    .description('run an app, and report whether its runs are recorded, limited and delivered')
    .usage('[options] -- <command...>')
    .addOption(
      new Option(
        '--analyzer <url>',
        'the analyzer to look the runs up in (default: where the app sent them)',
      ).argParser(parseHttpUrl),
    )
    .addOption(new Option('--format <format>', 'output format').choices(['table', 'json']).default('table'))
    .argument('<command...>', 'the command that starts the app, as it is deployed')
    .action(async (command, options) => (await import('./diagnose.ts')).diagnoseApp(command, options));
