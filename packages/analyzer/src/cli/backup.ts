import { Command } from 'commander';
import { formatQuantity } from '../report/format.ts';
import { printOutput } from './output.ts';

export function createBackupCommand(): Command {
  return new Command('backup')
    .description("copy a server's store, also while it runs; restore with serve --data DIRECTORY")
    .argument('<directory>', 'where the copy goes; it must hold no store')
    .option('--data <directory>', 'the data directory of the server', 'loopledger-data')
    .action(async (outputDirectory: string, { data }: { data: string }) => {
      const { backUpStore } = await import('../store/backup.ts');
      const runCount = backUpStore(data, outputDirectory);
      await printOutput(`Backed up ${formatQuantity(runCount, 'run')} to ${outputDirectory}\n`);
    });
}
