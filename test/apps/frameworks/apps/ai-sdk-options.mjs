// The model and the tool, for any major of the AI SDK.
import { createOpenAI } from '@ai-sdk/openai';
import * as sdk from 'ai';

export const CAP = 10;
export const PROMPT = 'Which invoices are unpaid?';

// The provider for `ai` 4 ignores OPENAI_BASE_URL.
export const model = createOpenAI({ baseURL: process.env.OPENAI_BASE_URL }).chat('gpt-4o-mini');
export const readFile = async ({ path }) => `The text of ${path}.`;

const schema = sdk.jsonSchema({ type: 'object', properties: { path: { type: 'string' } }, required: ['path'] });
export const declaration = { description: 'Reads a file.', [sdk.stepCountIs ? 'inputSchema' : 'parameters']: schema };
export const tools = { read_file: { ...declaration, execute: readFile } };
