import type { Driver } from '../types.ts';
import latest from './langgraph.ts';
import { LANGGRAPH_0_4 } from './support/pinned-packages.ts';

export default {
  ...latest,
  packages: LANGGRAPH_0_4,
  cannot: {
    ...latest.cannot,
    'stream abandoned halfway': 'LangGraph 0.4 leaves the hung request open, so the app never exits.',
  },
} satisfies Driver;
