import type { CallEvidence } from '../common/evidence.ts';
import type { Config } from '../config/config.ts';
import { getToolConfig, getToolRole, getToolTraits } from '../config/tools.ts';

type Call = Pick<CallEvidence, 'tool' | 'arguments'>;

/** Whether the call has no effect, by its declaration or by a name that can mean nothing else. */
export function isKnownRead(config: Config, { tool, arguments: given }: Call): boolean {
  const declared = getToolConfig(config, tool);
  if (declared?.effect) return false;
  if (declared?.role) return declared.role === 'reads';
  if (given?.role === 'writes') return false;
  return declared?.idempotent ? getToolRole(config, tool) === 'reads' : getToolTraits(tool).isStaticRead;
}

/** Whether the config allows a repeated call to be answered from the cache, in a stall or not. */
export function isMemoized(config: Config, call: Call): boolean {
  const declared = getToolConfig(config, call.tool);
  if (!declared?.idempotent || declared.effect) return false;
  return isKnownRead(config, call) || (!getToolRole(config, call.tool) && call.arguments?.role !== 'writes');
}

/** Whether the result may change without any call of this run. */
export function isStatusPoll({ tool, result }: CallEvidence): boolean {
  return result?.retry === 'waiting' || getToolTraits(tool).isStatusCheck;
}
