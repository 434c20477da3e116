import { extractText, splitInHalf } from './text.ts';
import type { Dialect, Message } from './types.ts';

interface Part {
  text?: string;
  functionResponse?: { response: unknown };
}

interface Body {
  contents: { role?: string; parts: Part[] }[];
  tools?: { functionDeclarations?: { name: string }[] }[];
  toolConfig?: { functionCallingConfig?: { mode?: string } };
}

const FINISH_REASONS = { length: 'MAX_TOKENS', refusal: 'SAFETY' };

const buildCandidates = (parts: object[], finishReason?: string) => [
  { index: 0, content: { role: 'model', parts }, finishReason },
];

function buildResponse({ id, model, text, calls, usage, finish }: Message) {
  // Like the real API, it gives the calls no id, and ends a turn with calls on STOP.
  const parts = [
    ...(text === undefined ? [] : [{ text }]),
    ...calls.map(({ name, json }) => ({ functionCall: { name, args: JSON.parse(json) } })),
  ];
  return {
    responseId: id,
    modelVersion: model,
    candidates: buildCandidates(parts, finish ? FINISH_REASONS[finish] : 'STOP'),
    usageMetadata: {
      promptTokenCount: usage.input,
      candidatesTokenCount: usage.output,
      totalTokenCount: usage.input + usage.output,
    },
  };
}

/** Gemini `generateContent`. */
export const gemini: Dialect<Body> = {
  api: 'gemini',
  path: /\/models\/(?<model>[^/]+):(?:generateContent|(?<stream>streamGenerateContent))$/,

  readRequest({ contents, tools = [], toolConfig }) {
    const isFromModel = (index: number) => contents[index]?.role === 'model';
    return {
      prompt: extractText(contents[0]?.parts),
      turn: contents.filter((_, index) => isFromModel(index) && !isFromModel(index - 1)).length + 1,
      tools: tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
      results: contents
        .flatMap(({ parts }) => parts)
        .flatMap(({ functionResponse }) => (functionResponse ? extractText(functionResponse.response) : [])),
      forbidsTools: toolConfig?.functionCallingConfig?.mode === 'NONE',
    };
  },

  buildResponse,

  buildEvents(message) {
    if (!message.text) return [{ data: buildResponse(message) }];
    const [first, text] = splitInHalf(message.text);
    return [
      { data: { candidates: buildCandidates([{ text: first }]) } },
      { data: buildResponse({ ...message, text }) },
    ];
  },
};
