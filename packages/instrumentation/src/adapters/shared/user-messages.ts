import { computeDigest } from '../../formats/api.ts';

/** A longer message is content, in which other numbers are new information. */
const MAX_TEMPLATE_LENGTH = 400;
const MAX_TEMPLATE_COUNT = 32;
const STEP_COUNTER =
  /\b(step|turn|iteration|round|attempt)\W{0,3}\d+\s*(of|out of|\/)\s*\d+|\d+ (\w+ )?(steps?|turns?|iterations?|calls?) (left|remain)|(steps|turns|iterations) (left|remaining)\W{1,3}\d/i;

export const isStepCounter = (text: string): boolean => text.length <= MAX_TEMPLATE_LENGTH && STEP_COUNTER.test(text);

const shortenText = (text: string): string => (text.length > MAX_TEMPLATE_LENGTH ? computeDigest(text) : text);
const toTemplate = (text: string): string => text.replace(/\d+(\.\d+)?/g, '0');

/** Tells a person's message from one that the app adds in the user's role on many turns. */
export class UserMessageHistory {
  /** The latest message for each template, oldest first. A long message is kept as its digest. */
  readonly #messagesByTemplate = new Map<string, string>();

  /** Whether `text` is a step counter, or repeats an earlier message except for its numbers. */
  isAutomatic(text: string): boolean {
    return isStepCounter(text) || this.#messagesByTemplate.has(toTemplate(shortenText(text)));
  }

  /** Whether `text` equals an earlier message, numbers included. */
  isRepeated(text: string): boolean {
    const message = shortenText(text);
    return this.#messagesByTemplate.get(toTemplate(message)) === message;
  }

  add(texts: readonly string[]): void {
    const messages = this.#messagesByTemplate;
    for (const message of texts.map(shortenText)) {
      const template = toTemplate(message);
      messages.delete(template);
      messages.set(template, message);
      if (messages.size > MAX_TEMPLATE_COUNT) messages.delete(messages.keys().next().value ?? '');
    }
  }
}
