// What the agents work on: a model in the same process that reads a new 4 KB document on each turn, then answers.
const RESULT_BYTES = 4096;
const DOCUMENT_COUNT = 512;
const STREAMED_WORD_COUNT = 30;
const WORDS = `account amount balance because before charge client credit customer dated delivery invoice late ledger
  matches month open order paid partial payment quarter receipt refund remains review sent shipped supplier the total`.split(
  /\s+/,
);

let seed = 1;
function getRandomInteger(limit: number): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % limit;
}

const generateWords = (count: number) =>
  Array.from({ length: count }, () => WORDS[getRandomInteger(WORDS.length)]).join(' ');

/** Prose, log lines and JSON records in turn, since they differ in what they cost to judge. */
const LINES = [
  () => `${generateWords(12)}.`,
  () =>
    `2026-03-${10 + getRandomInteger(18)}T09:${10 + getRandomInteger(49)}:00Z INFO order=${getRandomInteger(1e6)} ${generateWords(6)}`,
  () => JSON.stringify({ id: getRandomInteger(1e6), amount: getRandomInteger(1e5) / 100, note: generateWords(5) }),
];

const documents = Array.from({ length: DOCUMENT_COUNT }, (_, index) => {
  const lines = [];
  for (let bytes = 0; bytes < RESULT_BYTES; bytes += lines.at(-1).length + 1) lines.push(LINES[index % LINES.length]());
  return (index % LINES.length === 2 ? `[${lines}]` : lines.join('\n')) as string;
});

const QUESTION = 'Which invoices are unpaid?';
export const ANSWER = 'Two are.';
export const TOOL = {
  name: 'read_document',
  description: 'Reads a document',
  parameters: {
    type: 'object',
    properties: { path: { type: 'string' } },
    required: ['path'],
    additionalProperties: false,
  },
};

export const readDocument = ({ path }): string => documents[Number.parseInt(path, 10)];

let remainingTurnCount = 0;
let callCount = 0;

/** A question, after about `sizeKb` of documents. */
export const createPrompt = (sizeKb: number): string =>
  [...documents.slice(0, (sizeKb * 1024) / RESULT_BYTES), QUESTION].join('\n');

export function beginRun(turns: number): void {
  remainingTurnCount = turns;
}

/** The next turn's tool call, or undefined for the answer. */
export function createNextCall(): { id: string; args: { path: string } } | undefined {
  if (--remainingTurnCount === 0) return undefined;
  return { id: `call_${++callCount}`, args: { path: `${callCount % DOCUMENT_COUNT}.txt` } };
}

function createCompletion() {
  const call = createNextCall();
  const toolCalls = call && [
    { id: call.id, type: 'function', function: { name: TOOL.name, arguments: JSON.stringify(call.args) } },
  ];
  const message = { role: 'assistant', content: call ? null : ANSWER, tool_calls: toolCalls };
  return {
    id: `chatcmpl-${callCount}-${remainingTurnCount}`,
    object: 'chat.completion',
    model: 'gpt-4o-mini',
    choices: [{ index: 0, message, finish_reason: call ? 'tool_calls' : 'stop' }],
    usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
  };
}

export const fetchOpenAiStub = async (): Promise<Response> => Response.json(createCompletion());

/** Each reply has `STREAMED_WORD_COUNT` events of text, and each event arrives in a chunk of its own. */
export async function fetchOpenAiStreamStub(): Promise<Response> {
  const { choices, usage, ...completion } = createCompletion();
  const [{ message, finish_reason }] = choices;
  const deltas = [
    ...WORDS.slice(0, STREAMED_WORD_COUNT).map((word) => ({ content: `${word} ` })),
    { content: message.content, tool_calls: message.tool_calls?.map((call) => ({ index: 0, ...call })) },
  ];
  const events = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ].map((event) => JSON.stringify({ ...completion, object: 'chat.completion.chunk', ...event }));
  const chunks = [...events, '[DONE]'].map((data) => Buffer.from(`data: ${data}\n\n`));
  return new Response(ReadableStream.from(chunks), { headers: { 'content-type': 'text/event-stream' } });
}

export async function fetchAnthropicStub(): Promise<Response> {
  const call = createNextCall();
  return Response.json({
    id: `msg_${callCount}_${remainingTurnCount}`,
    type: 'message',
    role: 'assistant',
    model: 'claude-sonnet-4-6',
    content: [
      call ? { type: 'tool_use', id: call.id, name: TOOL.name, input: call.args } : { type: 'text', text: ANSWER },
    ],
    stop_reason: call ? 'tool_use' : 'end_turn',
    usage: { input_tokens: 100, output_tokens: 10 },
  });
}

/** A model with the AI SDK's provider interface. */
export function createLanguageModelStub(specificationVersion: string) {
  const usage = { inputTokens: { total: 100 }, outputTokens: { total: 10 } };
  async function doGenerate() {
    const call = createNextCall();
    const part = call
      ? { type: 'tool-call', toolCallId: call.id, toolName: TOOL.name, input: JSON.stringify(call.args) }
      : { type: 'text', text: ANSWER };
    return { content: [part], finishReason: { unified: call ? 'tool-calls' : 'stop' }, usage, warnings: [] };
  }
  return { specificationVersion, provider: 'scripted', modelId: 'gpt-4o-mini', supportedUrls: {}, doGenerate };
}
