import type { FinishKind, Termination } from '@loopledger/ledger';
import type { SpanRole } from '../model/fact.ts';
import type { Span } from '../otlp/span.ts';
import type { Message, MessageSelector } from './messages.ts';
import type { ParsedUsage } from './usage.ts';

export interface ParsedModelSpan {
  finish?: FinishKind;
  agent?: string;
  node?: string;
  /** The request's messages, as far as the `MessageSelector` takes them. */
  input?: Message[];
  output?: Message[];
  /** Set only by producers that record a request's tools. */
  offersTools?: boolean;
  /** The client library runs the tools itself, beneath this span. */
  runsTools?: boolean;
  /** Earlier tool calls and their results are plain text in the request. */
  lacksCallIds?: boolean;
}

export interface ParsedToolSpan {
  tool?: string;
  id?: string;
  arguments?: unknown;
  /** Without the framework's envelope. */
  result?: unknown;
  /** A failure that the span's status does not show. */
  failed?: boolean;
}

/** Of a span that encloses calls: an agent, a step, a chain. */
export interface ParsedContainerSpan {
  name?: string;
  stepNumber?: number;
  maxTurns?: number;
  hasFailedCall?: boolean;
  finish?: FinishKind;
  ending?: Termination;
}

/** Translates one family of producers. It holds no rule about progress or budgets. */
export interface Dialect {
  readonly name: string;
  /** What to switch on in the producer so that its spans show tool arguments and results. */
  readonly hint: string;
  /** The attributes that may hold a conversation's id, in order of preference. */
  readonly conversationKeys: readonly string[];
  /** Undefined for a span of another dialect. Asked of every span, so it must refuse quickly. */
  getRole(span: Span): SpanRole | undefined;
  /** The description, which may be empty, of an error that the span's status does not show or does not describe. */
  readError?(span: Span): string | undefined;
  readUsage(span: Span): ParsedUsage;
  readModel(span: Span, select: MessageSelector): ParsedModelSpan;
  readTool(span: Span): ParsedToolSpan;
  readContainer(span: Span): ParsedContainerSpan;
}
