// Less usual ways to call the AI SDK. Prints what each returned.
import {
  experimental_streamTextLowMemory,
  generateText,
  isStepCount,
  jsonSchema,
  Output,
  simulateReadableStream,
  streamText,
} from 'ai';

/** Calls the named tools, one a turn, then answers. Its state is private, as a provider's may be. */
class ScriptedModel {
  specificationVersion = 'v4';
  modelId = 'scripted';
  supportedUrls = {};
  #provider = 'in-process';
  #tools: string[];

  constructor(...tools: string[]) {
    this.#tools = tools;
  }

  get provider() {
    return this.#provider;
  }

  async doGenerate({ toolChoice }) {
    const toolName = toolChoice?.type === 'none' ? undefined : this.#tools.shift();
    const call = { type: 'tool-call', toolCallId: `call-${this.#tools.length}`, toolName, input: '{}' };
    return {
      content: [toolName ? call : { type: 'text', text: 'Done.' }],
      finishReason: { unified: toolName ? 'tool-calls' : 'stop' },
      usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
      warnings: [],
    };
  }

  async doStream(request) {
    const { content, ...finish } = await this.doGenerate(request);
    const text = ['text-start', 'text-delta', 'text-end'].map((type) => ({ type, id: 'text', delta: content[0].text }));
    return {
      stream: simulateReadableStream({
        chunks: [...(content[0].text ? text : content), { type: 'finish', ...finish }],
      }),
    };
  }
}

const inputSchema = jsonSchema({ type: 'object' });
const look = {
  inputSchema,
  execute: () => ({ rows: ['one'] }),
  toModelOutput: ({ output }) => ({ type: 'text', value: output.rows.join() }),
};

class Lookup {
  inputSchema = inputSchema;
  #found = 'a private row';
  get description() {
    return `Finds ${this.#found}`;
  }
  execute() {
    return this.#found;
  }
}

const createStuckOptions = () => ({ model: new ScriptedModel(...Array(9).fill('look')), toolChoice: 'required' });

const CASES = {
  async approval(options) {
    const tools = { look: { ...look, needsApproval: true } };
    const messages = [{ role: 'user', content: 'Look.' }];
    const paused = await generateText({ ...options, prompt: undefined, tools, messages });
    const { approvalId } = paused.content.find(({ type }) => type === 'tool-approval-request');
    messages.push(...paused.responseMessages, {
      role: 'tool',
      content: [{ type: 'tool-approval-response', approvalId, approved: true }],
    });
    return generateText({ ...options, prompt: undefined, tools, messages });
  },
  'tool added on the way'(options) {
    const tools = { look };
    const onStepFinish = () => void Object.assign(tools, { later: { inputSchema, execute: () => 'late' } });
    return generateText({ ...options, model: new ScriptedModel('look', 'later'), tools, onStepFinish });
  },
  'class instances': (options) => generateText({ ...options, tools: Object.freeze({ look: new Lookup() }) }),
  'model by name'(options) {
    globalThis.AI_SDK_DEFAULT_PROVIDER = { languageModel: () => options.model };
    return generateText({ ...options, prepareStep: async () => ({ model: 'scripted' }) });
  },
  async 'low memory'(options) {
    return { text: (await Array.fromAsync(experimental_streamTextLowMemory(options).textStream)).join('') };
  },
  'bad prompt in a stream': (options) => streamText({ ...options, prompt: undefined, onError() {} }),
  'output that does not parse': (options) => generateText({ ...options, output: Output.json() }),
  'no tools': (options) => generateText({ ...options, model: new ScriptedModel(), tools: undefined }),
  stuck: (options) => generateText({ ...options, ...createStuckOptions() }),
  'stuck stream': (options) => streamText({ ...options, ...createStuckOptions() }),
};

const results = {};
for (const [functionId, start] of Object.entries(CASES)) {
  try {
    const options = { model: new ScriptedModel('look'), prompt: 'Look.', tools: { look }, stopWhen: isStepCount(8) };
    const result = await start({ ...options, telemetry: { functionId } });
    const [text, finishReason, stoppedBy, outputs] = await Promise.all([
      result.text,
      result.finishReason,
      result.stoppedBy,
      result.toolResults,
    ]);
    const status = result.loopledger?.status;
    results[functionId] = { text, finishReason, stoppedBy, status, outputs: status ? undefined : outputs };
  } catch (error) {
    results[functionId] = error.name;
  }
}
console.log(JSON.stringify(results));
