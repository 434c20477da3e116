import type * as Yaml from 'yaml';
import { loadYaml } from './lazy-modules.ts';

/** The build substitutes this module for `yaml`. */
export function parse(...args: Parameters<typeof Yaml.parse>): unknown {
  return loadYaml().parse(...args);
}
