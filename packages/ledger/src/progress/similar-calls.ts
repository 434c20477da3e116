// Compares a call's sketches with those of the same tool's recent calls.
import type { WordSketch } from '../common/evidence.ts';
import type { Call, SketchEntry } from './call-history.ts';
import { computeSimilarity, findNewWords, MAX_SKETCH_WORDS } from './sketch.ts';

const MIN_SAME_REQUEST_SIMILARITY = 0.5;
const MAX_PARAPHRASE_NOVELTY = 0.5;
const MAX_REWORDING_NOVELTY = 0.67;
const MIN_QUESTION_WORD_COUNT = 4;

/** Texts of one length that differ in a word are taken for one template, filled in for one item after another. */
const isSameTemplate = (first: WordSketch, second: WordSketch): boolean =>
  first.wordCount === second.wordCount && computeSimilarity(first, second) < 1;

/** The highest similarity of the call's request to a recent one, from 0 to 1. */
export function measureRequestSimilarity({ evidence, toolKey }: Call, recent: readonly SketchEntry[]): number {
  const sketch = evidence.arguments?.sketch;
  let similarity = 0;
  if (!sketch) return similarity;
  for (const { tool, request } of recent) {
    if (tool === toolKey) similarity = Math.max(similarity, computeSimilarity(sketch, request));
  }
  return similarity;
}

/** The iteration whose answer this call gets again in other words, for much the same question in prose. */
export function findParaphrasedAnswer(call: Call, recent: readonly SketchEntry[]): number | undefined {
  const { sketch: question, target, hasContent } = call.evidence.arguments ?? {};
  const answer = call.result.sketch;
  if (!question || !answer || question.wordCount < MIN_QUESTION_WORD_COUNT) return undefined;
  // A command's output is data, in which every word counts.
  if (!hasContent && call.toolRole !== 'reads') return undefined;
  const earlier = recent.filter(
    ({ tool, request, result, target: earlierTarget }) =>
      tool === call.toolKey &&
      earlierTarget === target &&
      result &&
      request.numbers === question.numbers &&
      computeSimilarity(question, request) >= MIN_SAME_REQUEST_SIMILARITY,
  );
  const match = earlier.findLast(({ result }) => result?.numbers === answer.numbers);
  if (!match || earlier.every(({ result }) => result && isSameTemplate(result, answer))) return undefined;
  const newWords = findNewWords(
    answer,
    earlier.map(({ result }) => result),
  );
  const isAboutNewSubject = newWords.some((word) => question.words.includes(word));
  return !isAboutNewSubject && newWords.length <= MAX_PARAPHRASE_NOVELTY * answer.words.length
    ? match.iteration
    : undefined;
}

/** The iteration whose short message this call sends again in other words, to the same target. */
export function findRewordedMessage(call: Call, recent: readonly SketchEntry[]): number | undefined {
  const { sketch, target, hasContent } = call.evidence.arguments ?? {};
  if (!sketch || !hasContent || !call.traits.sendsMessage || sketch.words.length >= MAX_SKETCH_WORDS) return undefined;
  const earlier = recent.filter(
    (entry) => entry.tool === call.toolKey && entry.target === target && entry.request.numbers === sketch.numbers,
  );
  if (earlier.every(({ request }) => isSameTemplate(request, sketch))) return undefined;
  const newWords = findNewWords(
    sketch,
    earlier.map(({ request }) => request),
  );
  return newWords.length <= MAX_REWORDING_NOVELTY * sketch.words.length ? earlier.at(-1)?.iteration : undefined;
}
