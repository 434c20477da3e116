import type { ArgumentsEvidence, ResultEvidence } from '../common/evidence.ts';
import { hashText } from '../common/hash.ts';
import type { Config } from '../config/config.ts';
import { getToolConfig, getToolRole, getToolTraits } from '../config/tools.ts';
import { digestArguments } from './arguments-evidence.ts';
import { digestResult } from './result-evidence.ts';

/**
 * Reduces content to keyed digests, in time linear in its size. A value and its JSON text give the same evidence.
 * Evidence compares only with evidence made under the same key.
 */
export class Digester {
  readonly #seed: number;
  readonly #config: Config;

  constructor(key: string, config: Config) {
    this.#seed = hashText(0, key);
    this.#config = config;
  }

  digestArguments(tool: string, value: unknown): ArgumentsEvidence {
    const ignored = getToolConfig(this.#config, tool)?.ignore;
    return digestArguments(hashText(this.#seed, tool), this.#seed, value, getToolRole(this.#config, tool), ignored);
  }

  /** `value` may be an Error. */
  digestResult(tool: string, value: unknown, failed: boolean): ResultEvidence {
    return digestResult(this.#seed, value, failed, getToolTraits(tool), getToolConfig(this.#config, tool)?.ignore);
  }

  /** For the user's own state and remaining work, in which every difference counts. */
  digestValue(value: unknown): string {
    return (digestArguments(this.#seed, this.#seed, value, 'writes').digest >>> 0).toString(16);
  }
}
