import type { Codec, EncodedItem, EncodedScopeGroup, RequestFormat } from './codec.ts';
import { JSON_CODECS } from './json-codec.ts';
import { protobufCodec } from './protobuf-codec.ts';

export const getCodec = ({ signal, encoding }: RequestFormat): Codec =>
  encoding === 'json' ? JSON_CODECS[signal] : protobufCodec;

export function joinItems(format: RequestFormat, items: readonly EncodedItem[]): Buffer {
  return getCodec(format).join([...Map.groupBy(items, (item) => item.scope).values()] as EncodedScopeGroup[]);
}
