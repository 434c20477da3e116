import { computeDigest, type Reply, type WireFormat } from '../formats/api.ts';
import { isRejection } from './continuation.ts';
import type { RequestBody } from './request-body.ts';
import type { TrackedConversation } from './tracked-conversation.ts';

/** A conversation, and the positions of its latest request. */
export interface TrackedState extends Pick<RequestBody, 'turnPosition' | 'endPosition'> {
  conversation: TrackedConversation;
  /** Set if that request failed or was refused. */
  bodyDigest?: string;
}

/** An id such as `call_0` or `read_file#1`, which other conversations have too. */
const ORDINAL_ID = /^\D*\d{0,2}$/;

const getTextKey = (text: string): string => `text:${computeDigest(text.trim())}`;

function getReferenceKeys(references: readonly string[], conversationId: string | undefined): string[] {
  const keys = references.filter((id) => id !== undefined).map((id) => `reference:${id}`);
  if (conversationId !== undefined) keys.push(`reference:${conversationId}`);
  return keys;
}

export const getRetryKey = ({ text }: RequestBody): string => `length:${text.length}`;

/** The keys by which a later request may refer to `reply`. */
export function getReplyKeys(
  { references = [], calls, text = '' }: Reply,
  { request, endPosition }: RequestBody,
): string[] {
  const keys = getReferenceKeys(references, request.conversationId);
  for (const { id } of calls) if (id !== undefined) keys.push(`call:${id}`);
  if (calls.length > 0) return keys;
  keys.push(getTextKey(text));
  if (endPosition !== undefined) keys.push(`position:${endPosition}`);
  return keys;
}

/** The keys of the reply that a request follows, most specific first. */
export function getRequestKeys({ request, turnPosition }: RequestBody): string[] {
  const { references, conversationId, results, previousToolCalls, previousText } = request;
  const keys = getReferenceKeys(references, conversationId);
  for (const id of results.keys()) if (id !== undefined) keys.push(`call:${id}`);
  for (const { id } of previousToolCalls) if (id !== undefined && !results.has(id)) keys.push(`call:${id}`);
  if (results.size > 0 || previousToolCalls.length > 0) return keys;
  if (previousText) keys.push(getTextKey(previousText));
  // An empty reply has no text to be known by.
  else if (turnPosition !== undefined) keys.push(`position:${turnPosition}`);
  return keys;
}

function canContinue(state: TrackedState, body: RequestBody, runId: string | undefined): boolean {
  const { conversation, turnPosition, endPosition, bodyDigest } = state;
  const { request } = body;
  if (bodyDigest) {
    if (bodyDigest === computeDigest(body.text)) return true;
    // The app may change a step counter or the model between attempts. A person's message starts a new run.
    const isSameTurn = turnPosition === body.turnPosition && (request.results.size > 0 || request.previousText !== '');
    return isSameTurn && request.userMessages.every((text) => conversation.userMessages.isAutomatic(text));
  }
  if (!conversation.isAnswered) {
    const calls = request.previousToolCalls;
    if (calls.length === 0 || endPosition === body.turnPosition || !calls.every(({ id }) => ORDINAL_ID.test(id)))
      return true;
    return serializeCalls(calls) === serializeCalls(conversation.reply?.calls ?? []);
  }
  if (request.toolNames.length === 0 || request.results.size > 0) return false;
  if (conversation.run.id === runId || !conversation.hasNewUserMessage(request)) return true;
  // People report errors too, so an equal answer in another transcript is not enough.
  return extendsTranscript(state, body) && request.userMessages.some(isRejection);
}

/** Whether `body` has the transcript of the latest request in `state`, or refers to the server's copy of it. */
export const extendsTranscript = ({ endPosition }: TrackedState, { request, turnPosition }: RequestBody): boolean =>
  request.references.length > 0 || request.conversationId !== undefined || endPosition === turnPosition;

/** Arguments may be JSON text on one side and a value on the other. */
function serializeCalls(calls: Reply['calls']): string {
  const texts = calls.map(
    ({ tool, arguments: input }) => tool + (typeof input === 'string' ? input : JSON.stringify(input)),
  );
  return texts.join().replace(/\s/g, '');
}

function selectMaxima<State>(states: State[], getScore: (state: State) => number): State[] {
  if (states.length < 2) return states;
  const scores = states.map(getScore);
  const maxScore = Math.max(...scores);
  return states.filter((_, index) => scores[index] === maxScore);
}

/** Some servers give every conversation the same call ids, and Gemini gives none, so `candidates` may be many. */
export function findBestMatch<State extends TrackedState>(
  candidates: State[],
  body: RequestBody,
  format: WireFormat,
  runId: string | undefined,
): State | undefined {
  let matches = candidates.filter((state) => canContinue(state, body, runId));
  if (matches.length < 2) return matches[0];
  const calls = serializeCalls(body.request.previousToolCalls);
  matches = selectMaxima(matches, ({ conversation: { reply }, endPosition, bodyDigest }) =>
    // `canContinue` has compared the position of a failed request, and a live run goes before a stopped one.
    bodyDigest
      ? 2.5
      : 2 * Number(endPosition === body.turnPosition) + Number(serializeCalls(reply?.calls ?? []) === calls),
  );
  if (matches.length < 2) return matches[0];
  const texts = format.readTexts(JSON.parse(body.text));
  // Of equal candidates, the most recently active is the least likely to be abandoned.
  return selectMaxima(matches, ({ conversation }) => Number(conversation.containsTask(texts))).at(-1);
}
