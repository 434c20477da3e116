// Earlier releases that are supported, shared by the conformance drivers and the apps in test/apps/frameworks.
export const AI_4 = { ai: '4.3.19', '@ai-sdk/openai': '1.3.24', zod: '3.25.76' };
export const AI_5 = { ai: '5.0.304', '@ai-sdk/openai': '2.0.147', zod: '3.25.76' };
export const AI_6 = { ai: '6.0.357', '@ai-sdk/openai': '3.0.150', zod: '3.25.76' };

export const LANGGRAPH_0_4 = {
  '@langchain/langgraph': '0.4.10',
  '@langchain/core': '0.3.80',
  '@langchain/openai': '0.6.17',
  zod: '3.25.76',
};

export const getAgentsPackages = (version: string) => ({
  '@openai/agents': version,
  zod: /^0\.[1-3]\./.test(version) ? '3.25.76' : '4.7.3',
});
