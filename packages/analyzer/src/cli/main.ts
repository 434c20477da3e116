#!/usr/bin/env node
import { CommanderError } from 'commander';
import { startHeapLimiter } from '../common/heap.ts';
import { EXIT } from './exit-codes.ts';
import { printWarning } from './output.ts';
import { createProgram } from './program.ts';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has closed the pipe.
  if (error.code === 'EPIPE') process.exit();
  printWarning(`cannot write the output: ${error.message}`);
  process.exit(EXIT.failure);
});

startHeapLimiter();

try {
  await createProgram().parseAsync();
} catch (error) {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.failure;
  else {
    printWarning((error as Error).message.replace(/\s*\n\s*/g, ' '));
    // A server that failed halfway may have left a port or a timer open.
    process.stderr.write('', () => process.exit(EXIT.failure));
  }
}
