import type { Dialect } from './dialect.ts';
import { aiSdkLegacy } from './producers/ai-sdk-legacy.ts';
import { anthropic } from './producers/anthropic.ts';
import { anyAgent } from './producers/any-agent.ts';
import { claudeAgent } from './producers/claude-agent.ts';
import { codex } from './producers/codex.ts';
import { geminiCli } from './producers/gemini-cli.ts';
import { genAi } from './producers/gen-ai.ts';
import { googleAdk } from './producers/google-adk.ts';
import { googleGenAi } from './producers/google-genai.ts';
import { langfuse } from './producers/langfuse.ts';
import { langSmith } from './producers/langsmith.ts';
import { liteLlm } from './producers/litellm.ts';
import { logfire } from './producers/logfire.ts';
import { loopledger } from './producers/loopledger.ts';
import { mastra } from './producers/mastra.ts';
import { openInference } from './producers/open-inference.ts';
import { openLlmetry } from './producers/open-llmetry.ts';
import { openAiAgentsV2 } from './producers/openai-agents-v2.ts';
import { openLit } from './producers/openlit.ts';
import { pydanticAi } from './producers/pydantic-ai.ts';
import { semanticKernel } from './producers/semantic-kernel.ts';
import { strands } from './producers/strands.ts';

/** The first dialect that knows a span reads it, so the conventions that others build on come last. */
export const DIALECTS: readonly Dialect[] = [
  loopledger,
  claudeAgent,
  anthropic,
  codex,
  geminiCli,
  logfire,
  openLit,
  strands,
  semanticKernel,
  langfuse,
  langSmith,
  pydanticAi,
  googleAdk,
  googleGenAi,
  mastra,
  aiSdkLegacy,
  openInference,
  liteLlm,
  openLlmetry,
  openAiAgentsV2,
  anyAgent,
  genAi,
];
