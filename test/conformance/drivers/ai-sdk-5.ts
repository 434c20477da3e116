import { createLegacyDriver } from './support/ai-sdk.ts';
import { AI_5 } from './support/pinned-packages.ts';

export default createLegacyDriver(AI_5, {
  approval: 'ai 5 has no approvals.',
  timeout: 'ai 5 has no timeout option.',
});
