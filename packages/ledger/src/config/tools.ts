import type { CallEvidence } from '../common/evidence.ts';
import { buildAlternationPattern, memoizeByName, toSnakeCase } from '../common/names.ts';
import type { ToolRole } from '../common/vocabulary.ts';
import type { Config } from './config.ts';

const FINAL_NAME = buildAlternationPattern(`
  final_?(?:answer|result|output|response) (?:submit|give|return)_(?:final_)?(?:answer|result|solution) submit finish(?:ed)? done
  terminate attempt_completion task_(?:done|completed?) complete_task structured_output`);

const VERBS: readonly (readonly [ToolRole, RegExp])[] = [
  ['polls', buildAlternationPattern('wait sleep poll')],
  ['validates', buildAlternationPattern('tests? lint validate verify typecheck compile')],
  [
    'reads',
    buildAlternationPattern(
      'read get list ls search find grep glob query lookup fetch view show describe retrieve inspect extract cat browse',
    ),
  ],
  [
    'writes',
    buildAlternationPattern(`
      write edit create add append insert update set put post patch replace apply delete remove save store send upload move
      rename copy mark assign approve cancel close commit publish book click type fill press scroll`),
  ],
];

const inferRoleFromName = memoizeByName((_, tool): ToolRole | null => {
  const name = toSnakeCase(stripMcpPrefix(tool));
  if (FINAL_NAME.test(name)) return 'ends-run';
  // The first verb decides: `get_post` reads and `write_test` writes.
  for (const word of name.split('_')) {
    const verb = VERBS.find(([, pattern]) => pattern.test(word));
    if (verb) return verb[0];
  }
  return null;
});

// The whole name must match: `search_and_replace` writes, `read_queue` consumes and `list_jobs` may poll.
const STATIC_NOUN = '(?:files?|dirs?|directory|pages?|docs?|documents?|code|codebase|web|text|lines|range|many)';
const STATIC_READ = new RegExp(
  `^(?:${STATIC_NOUN}_)?(?:read|view|cat|ls|list|search|find|grep|glob|lookup)(?:_${STATIC_NOUN})*$`,
);
const buildWordPattern = (words: string): RegExp => buildAlternationPattern(words, '(?:^|_)', '(?:_|$)');
const STATUS_CHECK = buildWordPattern(`
  status state progress ready watch monitor job task operation build deploy(?:ment)? pipeline rollout stack export`);
const BOOKKEEPING = buildWordPattern(
  'todos? todo(?:write|read) to_do plan(?:ning)? \\w*think(?:ing)? thoughts? reflect scratchpad notes? hypothesis',
);
const MESSAGING = buildWordPattern('send message reply notify post email chat ping ask tell');
const INTERPRETER = buildWordPattern('bash shell terminal command sql python execute exec');
const OVERWRITING = buildAlternationPattern(
  'set update put save store write edit replace rename mark assign approve cancel enable disable transfer_(?:back_)?to hand_?off',
  '^',
  '(?:_|$)',
);
const TAKING = buildWordPattern('next pop dequeue receive consume claim take pull drain queue');

/** What a tool's name suggests. */
export interface ToolTraits {
  /** It reads files or documents, so a repeated call gives the same result and has no effect. */
  isStaticRead: boolean;
  /** It may report on work that goes on elsewhere. */
  isStatusCheck: boolean;
  /** It keeps the agent's own plan, to-do list or notes. */
  isBookkeeping: boolean;
  keepsNotes: boolean;
  /** It sets a state, so that making the same call again adds nothing. */
  overwrites: boolean;
  sendsMessage: boolean;
  /** Its result may be written by a model or a person, and so be reworded. */
  mayReturnProse: boolean;
  /** Each call may take another item from a queue. */
  takesItem: boolean;
}

export const getToolTraits: (tool: string) => ToolTraits = memoizeByName((_, tool) => {
  const name = toSnakeCase(stripMcpPrefix(tool));
  const role = inferRoleFromName(tool);
  const isStaticRead = STATIC_READ.test(name);
  return {
    isStaticRead,
    mayReturnProse: !isStaticRead && !INTERPRETER.test(name) && (role !== 'writes' || MESSAGING.test(name)),
    keepsNotes: name.includes('note'),
    overwrites: OVERWRITING.test(name),
    sendsMessage: MESSAGING.test(name),
    takesItem: TAKING.test(name),
    isStatusCheck:
      role !== 'writes' &&
      !name.includes('search') &&
      (STATUS_CHECK.test(name) || /^(?:check|describe)(?:_|$)/.test(name)),
    isBookkeeping: role !== 'reads' && BOOKKEEPING.test(name) && !/^(?:create|add|delete|remove)_/.test(name),
  };
});

const MCP_PREFIX = /^mcp__.+?__/;

/** Without the `mcp__SERVER__` that some frameworks put before the name that the tool's author gave it. */
export function stripMcpPrefix(tool: string): string {
  return tool.replace(MCP_PREFIX, '');
}

export type ToolConfig = ReturnType<Config['tools']['get']>;

/** What the config says about a tool, under its full name or else its bare one. */
export function getToolConfig({ tools }: Config, tool: string): ToolConfig {
  return tools.size === 0 ? undefined : (tools.get(tool) ?? tools.get(stripMcpPrefix(tool)));
}

/** What a tool does: as declared, else as its name suggests. */
export function getToolRole(config: Config, tool: string): ToolRole | undefined {
  return getToolConfig(config, tool)?.role ?? inferRoleFromName(tool) ?? undefined;
}

/** What one call does. A shell's calls differ, so its command has a say unless the tool is declared. */
export function getCallRole(config: Config, call: Pick<CallEvidence, 'tool' | 'arguments'>): ToolRole | undefined {
  const declared = getToolConfig(config, call.tool)?.role;
  if (declared) return declared;
  const shown = call.arguments?.role;
  return shown === 'writes' ? shown : (inferRoleFromName(call.tool) ?? shown);
}

/** Whether calling this tool is how the agent gives its answer. */
export function endsRun(config: Config, tool: string): boolean {
  return getToolRole(config, tool) === 'ends-run';
}
