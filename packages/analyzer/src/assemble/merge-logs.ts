import type { SpanFact, ToolResultFact } from '../model/fact.ts';
import { compareByTime } from './group.ts';

type Request = Pick<SpanFact, 'toolResults' | 'prompt' | 'wrapsUp' | 'transcript'>;

function appendResults(earlier: ToolResultFact[] = [], later: ToolResultFact[] = []): ToolResultFact[] | undefined {
  const laterIds = new Set(later.map(({ id }) => id));
  const results = [...earlier.filter(({ id }) => id === undefined || !laterIds.has(id)), ...later];
  return results.length > 0 ? results : undefined;
}

/** The latest exchange of a request whose messages were exported in any number of batches. */
function foldRequest(logs: readonly SpanFact[]): Request {
  let request: Request = {};
  let isSplit = false;
  for (const { toolResults, prompt, wrapsUp, transcript, hasReply } of logs) {
    if (!toolResults && !prompt && !wrapsUp && !hasReply) continue;
    request = {
      toolResults: appendResults(hasReply ? undefined : request.toolResults, toolResults),
      prompt,
      wrapsUp,
      // The digest of a part of the transcript would match no other call.
      transcript: isSplit ? undefined : transcript,
    };
    isSplit = true;
  }
  return request;
}

/** Returns a copy of a model span's fact with the content of its log records, or `span` if they add nothing. */
export function mergeLogs(span: SpanFact, logs: readonly SpanFact[]): SpanFact {
  const hasRequest = span.toolResults !== undefined || span.prompt !== undefined || span.wrapsUp !== undefined;
  if (span.kind !== 'model' || !span.dialect || (hasRequest && span.toolCalls)) return span;
  const sorted = logs.toSorted(compareByTime);
  const merged: SpanFact = { ...span, ...(hasRequest ? undefined : foldRequest(sorted)), logCount: logs.length };
  const response = sorted.findLast(({ toolCalls }) => toolCalls);
  const toolCalls = span.toolCalls ?? response?.toolCalls;
  merged.finish = toolCalls?.length ? 'tools' : (span.finish ?? sorted.findLast(({ finish }) => finish)?.finish);
  merged.toolCalls = merged.finish === 'tools' && toolCalls?.length === 0 ? undefined : toolCalls;
  return merged;
}
