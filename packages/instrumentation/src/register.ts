import { ConfigError } from '@loopledger/ledger';
import { installHooks } from './install.ts';
import { getRecorder } from './recorder/global.ts';

try {
  installHooks(getRecorder());
} catch (error) {
  if (!(error instanceof ConfigError)) throw error;
  // Starting without a limit that was asked for would be worse than not starting.
  console.error(`loopledger: ${error.message}`);
  process.exit(1);
}
