import { createScript } from '../../../examples/support/model-server.ts';
import { ANSWER, buildReadReply, expectSuccess, readNextFile, withDelegation } from '../scenarios.ts';
import type { Driver, Task } from '../types.ts';
import { CLAUDE } from './support/anthropic.ts';

const HELPER_TURNS = 3;

/** Hands the work to a sub-agent of the CLI's own. */
export function buildAgentCall({ prompt }, run_in_background = false) {
  const args = {
    description: 'Help',
    prompt: `${prompt} (delegated)`,
    subagent_type: 'helper',
    run_in_background,
  };
  return { calls: [{ tool: 'Agent', args }] };
}

const withAgentTool = (script) => (request) => withDelegation(script, buildAgentCall(request))(request);

function buildHooks({ stopAfterTool, finalTool, approvalTool, forbiddenTool }: Task) {
  const createMatcher = (tool: string, output: object) => [
    { matcher: `mcp__app__${tool}`, hooks: [async () => output] },
  ];
  const createDecision = (permissionDecision) => ({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision },
  });
  if (approvalTool) return { PreToolUse: createMatcher(approvalTool, createDecision('defer')) };
  if (forbiddenTool)
    return { PreToolUse: createMatcher(forbiddenTool, { continue: false, ...createDecision('deny') }) };
  if (stopAfterTool ?? finalTool)
    return { PostToolUse: createMatcher(stopAfterTool ?? finalTool, { continue: false }) };
}

async function* streamTwoPrompts(prompt: string, answered: Promise<void>) {
  const createUserMessage = (content) => ({
    type: 'user',
    message: { role: 'user', content },
    parent_tool_use_id: null,
  });
  yield createUserMessage(prompt);
  await answered;
  yield createUserMessage('And then?');
}

export default {
  costly: true,
  cannot: {
    'broken stream': 'The CLI retries a broken stream for minutes.',
  },
  differs: {
    'answer cut off': {
      because: 'The CLI asks three more times for the rest.',
      runs: [{ iterations: 5 }],
    },
    'provider refusal': {
      because: 'The CLI asks once more.',
      runs: [{ iterations: 3 }],
    },
  },
  scenarios: [
    {
      name: 'built-in tools',
      settings: { variant: 'built-in' },
      script: createScript(
        { calls: [{ tool: 'Read', args: { file_path: import.meta.filename } }] },
        { calls: [{ tool: 'Read', args: { file_path: `${import.meta.filename}.missing` } }] },
        ANSWER,
      ),
      runs: [{ ...expectSuccess(3, 2), failedToolCalls: 1, deltas: ['evidence-change'] }],
    },
    {
      name: 'built-in sub-agent',
      settings: { variant: 'built-in' },
      script: withAgentTool(createScript(buildReadReply('birch'), buildReadReply('cedar'), ANSWER)),
      runs: [expectSuccess(2, 1), { ...expectSuccess(3, 2), isChild: true }],
    },
    {
      name: 'built-in sub-agent at its cap',
      settings: { variant: 'built-in' },
      script: withAgentTool(readNextFile),
      runs: [
        expectSuccess(2, 1),
        {
          stopReason: 'budget-exhausted',
          iterations: 3,
          budget: { resource: 'turns', limit: HELPER_TURNS },
          isChild: true,
        },
      ],
    },
    {
      name: 'built-in sub-agent whose model fails',
      settings: { variant: 'built-in' },
      script: withAgentTool(createScript(buildReadReply('birch'), { status: 400 })),
      runs: [expectSuccess(2, 1), { stopReason: 'error', iterations: 2, toolCalls: 1, isChild: true }],
    },
    {
      name: 'built-in sub-agent of a sub-agent',
      settings: { variant: 'built-in' },
      script: (request) =>
        request.prompt.endsWith('(delegated) (delegated)')
          ? createScript(buildReadReply('birch'), buildReadReply('cedar'), ANSWER)(request)
          : createScript(buildAgentCall(request), ANSWER)(request),
      runs: [expectSuccess(2, 1), { ...expectSuccess(2, 1), isChild: true }, { ...expectSuccess(3, 2), isChild: true }],
    },
    {
      name: 'cost cap',
      settings: { variant: 'cost cap' },
      script: (request) => ({ ...readNextFile(request), usage: { input: 6000, output: 10 } }),
      runs: [{ stopReason: 'budget-exhausted', iterations: 2, budget: { resource: 'cost', limit: 0.01 } }],
    },
    {
      name: 'two prompts in one session',
      settings: { variant: 'two prompts' },
      script: createScript(ANSWER, buildReadReply('alder'), ANSWER),
      runs: [expectSuccess(1, 0), expectSuccess(2, 1)],
    },
    ...['startup', 'prewarm'].map((variant) => ({
      name: `process started by ${variant}`,
      settings: { variant },
      script: createScript(buildReadReply('alder'), ANSWER),
      runs: [expectSuccess(2, 1)],
    })),
  ],

  // Each CLI process generates its own ids, and reports its home directory and its timings.
  scrub: (json) =>
    json
      .replaceAll(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{64}\b|\ba[0-9a-f]{16}\b/g, 'ID')
      .replaceAll(/loopledger-home-\w+|duration_ms: \d+/g, ''),

  async run(task, load) {
    const sdk = await load('@anthropic-ai/claude-agent-sdk');
    const { z } = await load('zod');
    const tools = task.tools.map(({ name, description, execute }) =>
      sdk.tool(name, description, { path: z.string() }, async (args) => ({
        content: [{ type: 'text', text: await execute(args) }],
      })),
    );
    const builtIn = task.variant === 'built-in' ? ['Agent', 'Read'] : [];
    const abortController = new AbortController();
    task.signal.addEventListener('abort', () => abortController.abort());
    const options = {
      model: CLAUDE.model,
      systemPrompt: 'Look into things.',
      cwd: process.env.HOME,
      settingSources: [],
      persistSession: false,
      tools: builtIn,
      allowedTools: ['mcp__app', ...builtIn],
      mcpServers: { app: sdk.createSdkMcpServer({ name: 'app', tools }) },
      agents: { helper: { description: 'Helps.', prompt: 'Help.', maxTurns: HELPER_TURNS } },
      maxTurns: task.maxTurns ?? 20,
      maxBudgetUsd: task.variant === 'cost cap' ? 0.01 : undefined,
      includePartialMessages: task.stream,
      hooks: buildHooks(task),
      abortController,
    };

    const answered = Promise.withResolvers<void>();
    const prompt = task.variant === 'two prompts' ? streamTwoPrompts(task.prompt, answered.promise) : task.prompt;
    let query: AsyncIterable<unknown>;
    if (task.variant === 'startup') query = (await sdk.startup({ options })).query(prompt);
    else if (task.variant === 'prewarm')
      query = (await sdk.prewarm({ options })).claim({ prompt, options: { cwd: options.cwd } });
    else query = sdk.query({ prompt, options });

    const types = [];
    let result: Record<string, unknown>;
    for await (const message of query) {
      // The number of these varies between runs of the CLI, also without the instrumentation.
      if (message.subtype === 'ui_invalidate') continue;
      types.push(message.subtype ? `${message.type}/${message.subtype}` : message.type);
      if (message.type !== 'result') continue;
      result = message;
      answered.resolve();
    }
    const { subtype, terminal_reason, num_turns } = result;
    return { text: result.result, details: { subtype, terminal_reason, num_turns, types: types.sort() }, result };
  },
} satisfies Driver;
