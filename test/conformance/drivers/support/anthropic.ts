export const CLAUDE = { model: 'claude-haiku-4-5', max_tokens: 1024 };

export const extractText = (message): string | undefined =>
  message.content.find((block) => block.type === 'text')?.text;
