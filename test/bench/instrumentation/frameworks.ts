import {
  createLanguageModelStub,
  fetchAnthropicStub,
  fetchOpenAiStreamStub,
  fetchOpenAiStub,
  readDocument,
  TOOL,
} from './workload.ts';

export interface Framework {
  /** The instrumentation that we are compared with, at its defaults. */
  peer: string;
  /** Called after `load`. */
  instrumentPeer?(): Promise<void>;
  /** For a framework that takes its instrumentation as an option of `load`. */
  createPeerOptions?(): Promise<unknown>;
  /** Gives a function that runs the agent once, and resolves to its answer. */
  load(peerOptions?: unknown): Promise<(prompt: string) => Promise<string>>;
}

const MAX_STEPS = 1000;
const MODEL = 'gpt-4o-mini';
/** Requests go to `fetch`, and so never leave the process. */
const OPENAI = { apiKey: 'unused', fetch: fetchOpenAiStub };

function createOpenInferencePeer(name: string, className: string, target: () => Promise<unknown>) {
  return {
    peer: 'OpenInference',
    async instrumentPeer() {
      new (await import(`@arizeai/openinference-instrumentation-${name}`))[className]().manuallyInstrument(
        await target(),
      );
    },
  };
}

function createOpenAiLoop(fetch: () => Promise<Response>, requestMessage): Framework {
  return {
    ...createOpenInferencePeer('openai', 'OpenAIInstrumentation', async () => (await import('openai')).default),
    async load() {
      const { completions } = new (await import('openai')).OpenAI({ ...OPENAI, fetch }).chat;
      const tools = [{ type: 'function', function: TOOL }];
      return async (prompt) => {
        for (const messages = [{ role: 'user', content: prompt }]; ;) {
          const message = await requestMessage(completions, { model: MODEL, messages, tools });
          const [call] = message.tool_calls ?? [];
          if (!call) return message.content;
          messages.push(message, {
            role: 'tool',
            tool_call_id: call.id,
            content: readDocument(JSON.parse(call.function.arguments)),
          });
        }
      };
    },
  };
}

export const FRAMEWORKS: Record<string, Framework> = {
  'ai-sdk': {
    peer: '@ai-sdk/otel',
    async instrumentPeer() {
      (await import('ai')).registerTelemetry(new (await import('@ai-sdk/otel')).OpenTelemetry());
    },
    async load() {
      const { generateText, isStepCount, jsonSchema, tool } = await import('ai');
      const model = createLanguageModelStub('v4');
      const tools = { [TOOL.name]: tool({ inputSchema: jsonSchema(TOOL.parameters), execute: readDocument }) };
      return async (prompt) => (await generateText({ model, tools, prompt, stopWhen: isStepCount(MAX_STEPS) })).text;
    },
  },

  openai: createOpenAiLoop(
    fetchOpenAiStub,
    async (completions, params) => (await completions.create(params)).choices[0].message,
  ),

  'openai-stream': createOpenAiLoop(fetchOpenAiStreamStub, async (completions, params) => {
    const message = { role: 'assistant' };
    // Only the last event with a delta is kept, which has the call or the answer.
    for await (const { choices } of await completions.create({ ...params, stream: true })) {
      Object.assign(message, choices[0].delta);
    }
    return message;
  }),

  anthropic: {
    ...createOpenInferencePeer(
      'anthropic',
      'AnthropicInstrumentation',
      async () => (await import('@anthropic-ai/sdk')).default,
    ),
    async load() {
      const client = new (await import('@anthropic-ai/sdk')).Anthropic({ apiKey: 'unused', fetch: fetchAnthropicStub });
      const tools = [{ name: TOOL.name, input_schema: TOOL.parameters }];
      return async (prompt) => {
        for (const messages = [{ role: 'user', content: prompt }]; ;) {
          const { content } = await client.messages.create({
            model: 'claude-sonnet-4-6',
            max_tokens: 100,
            messages,
            tools,
          });
          const [block] = content;
          if (block.type === 'text') return block.text;
          const result = { type: 'tool_result', tool_use_id: block.id, content: readDocument(block.input) };
          messages.push({ role: 'assistant', content }, { role: 'user', content: [result] });
        }
      };
    },
  },

  'openai-agents': {
    ...createOpenInferencePeer('openai-agents', 'OpenAIAgentsInstrumentation', () => import('@openai/agents')),
    async load() {
      const { Agent, OpenAIChatCompletionsModel, run, setTraceProcessors, setTracingDisabled, tool } = await import(
        '@openai/agents'
      );
      // The SDK's own tracing is on, as the peer needs it to be, but without its uploader.
      setTraceProcessors([]);
      setTracingDisabled(false);
      const model = new OpenAIChatCompletionsModel(new (await import('openai')).OpenAI(OPENAI), MODEL);
      const agent = new Agent({ name: 'clerk', model, tools: [tool({ ...TOOL, execute: readDocument })] });
      return async (prompt) => (await run(agent, prompt, { maxTurns: MAX_STEPS })).finalOutput;
    },
  },

  langchain: {
    ...createOpenInferencePeer(
      'langchain',
      'LangChainInstrumentation',
      () => import('@langchain/core/callbacks/manager'),
    ),
    async load() {
      const { createAgent, tool } = await import('langchain');
      const model = new (await import('@langchain/openai')).ChatOpenAI({
        model: MODEL,
        apiKey: 'unused',
        configuration: OPENAI,
      });
      const agent = createAgent({ model, tools: [tool(readDocument, { ...TOOL, schema: TOOL.parameters })] });
      return async (prompt) =>
        (await agent.invoke({ messages: prompt }, { recursionLimit: MAX_STEPS })).messages.at(-1).content;
    },
  },

  mastra: {
    peer: '@mastra/otel-bridge',
    async createPeerOptions() {
      const { Observability } = await import('@mastra/observability');
      const bridge = new (await import('@mastra/otel-bridge')).OtelBridge();
      return { observability: new Observability({ configs: { default: { serviceName: 'clerk', bridge } } }) };
    },
    async load(peerOptions) {
      const { Mastra } = await import('@mastra/core/mastra');
      const { Agent } = await import('@mastra/core/agent');
      const { createTool } = await import('@mastra/core/tools');
      const { name: id, description, parameters: inputSchema } = TOOL;
      const tools = { [id]: createTool({ id, description, inputSchema, execute: async (args) => readDocument(args) }) };
      const model = createLanguageModelStub('v3');
      const clerk = new Agent({ id: 'clerk', name: 'clerk', instructions: 'Answer briefly.', model, tools });
      const agent = new Mastra({ agents: { clerk }, logger: false, ...peerOptions }).getAgent('clerk');
      return async (prompt) => (await agent.generate(prompt, { maxSteps: MAX_STEPS })).text;
    },
  },
};
