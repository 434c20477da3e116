import type { Driver } from '../types.ts';
import { AI_SDK, runFunctions } from './support/ai-sdk.ts';

export default { ...AI_SDK, run: runFunctions } satisfies Driver;
