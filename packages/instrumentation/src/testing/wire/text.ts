/** The text of a message's content: a string, or a list of parts. */
export function extractText(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : (JSON.stringify(content) ?? '');
  return content
    .map((part: { text?: string }) => part.text ?? '')
    .filter((text) => !text.startsWith('<system-reminder>'))
    .join('');
}

/** Two fragments, so that a client has to join a stream's deltas. */
export function splitInHalf(text: string): string[] {
  const middle = Math.ceil(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)];
}
