/** The supported release lines of the providers' own clients. `0` stands for every 0.x release. */
export const CLIENT_VERSIONS = {
  openai: ['4', '5', '6', '7'],
  '@anthropic-ai/sdk': ['0', '1'],
} as const;
