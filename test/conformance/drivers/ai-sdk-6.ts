import { createLegacyDriver } from './support/ai-sdk.ts';
import { AI_6 } from './support/pinned-packages.ts';

export default createLegacyDriver(AI_6, {});
