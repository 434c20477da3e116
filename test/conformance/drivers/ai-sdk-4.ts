import { createLegacyDriver } from './support/ai-sdk.ts';
import { AI_4 } from './support/pinned-packages.ts';

const NO_STOP_CONDITIONS = 'ai 4 has only maxSteps.';
const NO_STREAMING_TOOLS = 'ai 4 has no streaming tools.';
const TOOL_ERRORS_THROW = 'In ai 4 a failed tool call ends the run.';

export default createLegacyDriver(AI_4, {
  approval: 'ai 4 has no approvals.',
  timeout: 'ai 4 has no timeout option.',
  'sub-agent in a streaming tool': NO_STREAMING_TOOLS,
  'abort during a streaming tool': NO_STREAMING_TOOLS,
  'stop condition': NO_STOP_CONDITIONS,
  'stop condition on the last allowed turn': NO_STOP_CONDITIONS,
  'hand-written cap': NO_STOP_CONDITIONS,
  'hand-written stop condition': NO_STOP_CONDITIONS,
  'answer forced on the last step': NO_STOP_CONDITIONS,
  'same failure twice': TOOL_ERRORS_THROW,
  'retry policy': TOOL_ERRORS_THROW,
  'tool error': TOOL_ERRORS_THROW,
  'unknown tool, again and again': TOOL_ERRORS_THROW,
});
