import type { ToolRole } from './vocabulary.ts';

/** A fixed-size sample of a text's words, for measuring how similar two texts are. */
export interface WordSketch {
  /** Keyed 16-bit hashes of at most 16 words without digits, in ascending order. */
  words: number[];
  /** A digest of the distinct words that have digits, in any order. 0 if there are none. */
  numbers: number;
  wordCount: number;
}

export interface ArgumentsEvidence {
  /** Of the tool and all its arguments, in any key order. Equal digests mean the same call. */
  digest: number;
  /** Of what the call asks for: without narration, ignored fields and, in a question, spacing and case. */
  request: number;
  /** Of the request without its ids, paths and numbers. Calls that share it ask one thing about different targets. */
  template: number;
  /** What the arguments show the call to do, where they hold a command or a query. */
  role?: Extract<ToolRole, 'reads' | 'writes'>;
  /** Of the short fields, such as a path or a recipient. Absent if there are none. */
  target?: number;
  /** Of the long fields: commands, queries, documents and messages. */
  sketch?: WordSketch;
  /** A field holds a document or a message. Writing the same one again achieves nothing. */
  hasContent?: true;
  /** The call sleeps. */
  sleeps?: true;
  /** The call names a job or an operation by its id. */
  namesJob?: true;
  /** The command only prints its own argument. */
  echoes?: true;
  /** Items that are marked as completed, as in a to-do list. */
  completedCount?: number;
}

export interface ResultEvidence extends Signals {
  /** Of what the result says: without volatile and ignored parts. */
  digest: number;
  /** Of all of it. */
  exact: number;
  /** It has a getter or a `toJSON` method that was not called, so equal digests do not show equal results. */
  opaque?: true;
  /** Roughly its size as text. */
  bytes: number;
  /** Digests of its lines and records. */
  parts: number[];
  /** `parts` is cut short. */
  truncated?: true;
  /** `parts` holds a sample of the lines, selected by their content. */
  sampled?: true;
  /** Of the last exception line. */
  exception?: number;
  /** Of the ids that `digest` leaves out and that may identify an item, such as a message in a queue. */
  itemIds?: number;
  /** Only of a short result in prose. */
  sketch?: WordSketch;
}

/** A tool call without its content. A part is absent where nobody recorded it. */
export interface CallEvidence {
  tool: string;
  failed: boolean;
  arguments?: ArgumentsEvidence;
  result?: ResultEvidence;
}

/** One model call and the tool calls it asked for. Holds no content and survives JSON. */
export interface TurnEvidence {
  /** In any order. Empty for a turn without tools. */
  calls: readonly CallEvidence[];
  /** A person's new message came between the previous turn and this one. */
  afterPerson?: boolean;
  /** There is nothing to judge: the model call failed, or what it asked for was not recorded. */
  blind?: boolean;
  /** When the turn's model call started, in epoch milliseconds. Only differences between turns are used. */
  startedAt?: number;
  /** When that call ended. The time from here to the next turn's `startedAt` is spent in tools or asleep. */
  respondedAt?: number;
  /** The graph node that took the turn. */
  node?: string;
  /** The user's own measures, which overrule the heuristics. */
  stateDigest?: string;
  remainingDigest?: string;
  /** Higher is better. */
  progress?: number;
}

export interface Signals {
  /** It reports a failure, even if the tool returned normally. */
  failure?: true;
  retry?: 'transient' | 'waiting';
  /** It holds nothing, or says that nothing was found. */
  empty?: true;
  /** All it says is that the call changed nothing. */
  noEffect?: true;
  /** All it says is that the call was carried out. */
  acknowledges?: true;
  /** It reports a state that will not change, such as `completed`. */
  final?: true;
  /** It is a short statement that is not in English, so none of the other signals can be read from it. */
  foreign?: true;
}
