// Evidence that a request continues a run although it answers none of that run's tool calls.
import { isStepCounter } from '../adapters/shared/user-messages.ts';
import { computeDigest } from '../formats/api.ts';
import { TRANSLATED_NUDGE, TRANSLATED_REJECTION } from './translated-phrases.ts';

const PREFIX_LENGTH = 64;
const MAX_OCCURRENCE_COUNT = 8;
const MAX_SEARCHED_LENGTH = 8192;
const MAX_INSTRUCTION_LENGTH = 400;
/** A shorter reply, such as "Done.", may occur in an unrelated request. */
export const MIN_SUMMARY_LENGTH = 20;

const NUDGE =
  /^\W*(please )?(continue|proceed|go on|carry on|keep (going|working|trying))\b|\b(use|call|invoke|make)\b.{0,40}\b(tools?|functions?)\b|\btool.calls?\b|\b(not|n't) (yet )?(done|finished|completed?)\b/i;
const REJECTION =
  /\b(\w*errors?|\w*exception|traceback|fail(s|ed|ing|ures?)?|invalid|incorrect|wrong|revise|malformed|rejected|violat\w+|missing|(un)?expected|must|try (again|harder|another|a different|something else)|retry|fix|(not|n't) (a )?(valid|correct|right|(good )?enough|accepted|pass|match|parse|compile)\w*|too (long|short|many|few))\b/i;
const SUMMARY =
  /\bsummary of (the |your |our )?(earlier|previous|prior|conversation|progress|work|steps|history)|\b(conversation|context|history|progress) summary\b|\b(progress|work|steps|conversation|history|summary|notes) so far\b|\b(conversation|context|history|steps|turns|messages) (\w+ ){0,2}(compacted|summari[sz]ed|truncated|omitted)\b|(^|"|\\n)\W{0,4}summary:/im;
const ANSWER_DEMAND =
  /\b(out of|no more|maximum( number of)?|max) (steps|turns|iterations|tool calls)\b|\b(step|turn|iteration) (limit|budget)\b.{0,30}\b(reached|exceeded|exhausted)|\breached\b.{0,30}\b(step|turn|iteration) limit\b/i;

/** Identifies a text without retaining it. */
export interface TextFingerprint {
  prefix: string;
  length: number;
  digest: string;
}

export function createFingerprint(text: string): TextFingerprint {
  // A plain slice would retain the whole of `text`.
  return { prefix: structuredClone(text.slice(0, PREFIX_LENGTH)), length: text.length, digest: computeDigest(text) };
}

/** Whether the fingerprinted text occurs in `text` and ends a line there, so that "Task 1" is not found in "Task 10". */
export function containsText(text: string, { prefix, length, digest }: TextFingerprint): boolean {
  let offset = text.indexOf(prefix);
  for (let count = 0; offset !== -1 && count < MAX_OCCURRENCE_COUNT; count++) {
    const end = offset + length;
    const endsLine = end === text.length || /[\r\n<]/.test(text[end] ?? '');
    if (endsLine && computeDigest(text.slice(offset, end)) === digest) return true;
    offset = text.indexOf(prefix, offset + 1);
  }
  return false;
}

export const withoutStepCounters = (texts: readonly string[]): string[] =>
  texts.filter((text) => text.trim() !== '' && !isStepCounter(text));

/** A name such as `search` is also a word, so only compound names count. */
export const mentionsTool = (text: string, toolNames: readonly string[]): boolean =>
  toolNames.some((name) => /[_A-Z]/.test(name.slice(1)) && text.includes(name));

/** Whether `text` tells a model that answered in prose to go on working. */
export const isNudge = (text: string, toolNames: readonly string[]): boolean =>
  text.length <= MAX_INSTRUCTION_LENGTH &&
  (NUDGE.test(text) || TRANSLATED_NUDGE.test(text) || mentionsTool(text, toolNames));

/** Whether `text` reads as a validator's objection to an answer. */
export const isRejection = (text: string): boolean =>
  [REJECTION, TRANSLATED_REJECTION].some((pattern) => pattern.test(text.slice(0, MAX_SEARCHED_LENGTH)));

/** Whether `text` reads as an account of earlier turns. It may be JSON text. */
export const isSummary = (text: string): boolean => SUMMARY.test(text.slice(0, MAX_SEARCHED_LENGTH));

/** Whether `text` tells the model that the app's cap has been reached. */
export const isAnswerDemand = (text: string): boolean =>
  text.length <= MAX_INSTRUCTION_LENGTH && ANSWER_DEMAND.test(text);
