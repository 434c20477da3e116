import type { CallFact } from './fact.ts';

const RANDOM_TOKEN = /[a-z\d]{8,}/gi;
const WORDS = /^[A-Za-z][a-z]*[g-z][a-z]*(?:[A-Z][a-z]{2,})*\d{0,2}$/;
const MIN_DISTINCT_CHARACTER_COUNT = 4;

function hasDistinctCharacters(token: string): boolean {
  let distinctCount = 0;
  for (let index = 0; index < token.length && distinctCount < MIN_DISTINCT_CHARACTER_COUNT; index++) {
    if (token.indexOf(token.charAt(index)) === index) distinctCount++;
  }
  return distinctCount === MIN_DISTINCT_CHARACTER_COUNT;
}

/** False for an id that restarts in each conversation, such as `call_0`, `lookup_0` or `functions.lookup:0`. */
export function isUniqueCallId(id: string | undefined): id is string {
  const tokens = id?.match(RANDOM_TOKEN) ?? [];
  return tokens.some((token) => !WORDS.test(token) && !token.startsWith('0000') && hasDistinctCharacters(token));
}

/** Identifies a reply by the digest of the transcript before it and by its tool calls, without their ids. */
export function buildReplyKey(transcriptDigest: string, calls: readonly CallFact[]): string {
  const callsDigest = calls.reduce((sum, call) => (sum + (call.arguments?.digest ?? 1)) | 0, 0);
  return `${transcriptDigest}:${callsDigest}`;
}
