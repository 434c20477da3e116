import type { Encoding } from './responses.ts';

export type DerivedAttributes = [key: string, value: string | number | boolean][];

export interface RequestFormat {
  signal: 'traces' | 'logs';
  encoding: Encoding;
}

/** One span or log record as it was sent, with its resource and scope. Unknown fields are preserved. */
export interface EncodedItem {
  resource: Buffer;
  scope: Buffer;
  bytes: Buffer;
  /** Attributes to add to a span. */
  derivedAttributes?: DerivedAttributes;
}

/** Items that share their resource and scope. */
export type EncodedScopeGroup = [EncodedItem, ...EncodedItem[]];

/** Splits export requests into items and joins items into requests, without changing their encoding. */
export interface Codec {
  /** In the order in which the decoder gives the items. */
  split(body: Buffer): EncodedItem[];
  /** A request with one resource entry for each of `groups`. */
  join(groups: readonly EncodedScopeGroup[]): Buffer;
  /** One request from several that `join` made. */
  merge(requests: Buffer[]): Buffer;
  /** How many items a 200 response reports as rejected. */
  countRejectedItems(response: Buffer): number;
}
