import type { ArgumentsEvidence, ResultEvidence, WordSketch } from '@loopledger/ledger';
import type { CallFact, ToolResultFact } from '../../model/fact.ts';
import type { BinaryReader, BinaryWriter } from './binary-io.ts';

const CALL_FIELDS = new Set(['tool', 'id', 'failed', 'arguments', 'result']);

const FAILED = 1;
const HAS_ARGUMENTS = 2;
const HAS_RESULT = 4;
/** Set from store format 2 on: evidence has a bit set and binary optional fields, where format 1 had only JSON. */
const HAS_BIT_SETS = 8;

const ARGUMENTS_BITS = { reads: 1, writes: 2, hasContent: 4, namesJob: 8, target: 16, sketch: 32 };
const RESULT_BITS = { failure: 1, empty: 2, acknowledges: 4, final: 8, sampled: 16, exception: 32, sketch: 64 };
// These fields are binary. Rarer ones follow them as JSON.
const ARGUMENTS_FIELDS = new Set(['digest', 'request', 'template', ...Object.keys(ARGUMENTS_BITS)]);
const FIELDS_WITH_ROLE = new Set([...ARGUMENTS_FIELDS, 'role']);
const RESULT_FIELDS = new Set(['digest', 'exact', 'bytes', 'parts', ...Object.keys(RESULT_BITS)]);

function encodeSketch(writer: BinaryWriter, { words, numbers, wordCount }: WordSketch): void {
  writer.writeDigest(numbers);
  writer.writeNumber(wordCount);
  writer.writeByte(words.length);
  for (const word of words) {
    writer.writeByte(word >>> 8);
    writer.writeByte(word & 255);
  }
}

function decodeSketch(reader: BinaryReader): WordSketch {
  const sketch: WordSketch = { words: [], numbers: reader.readDigest(), wordCount: reader.readNumber() ?? 0 };
  for (let count = reader.readByte(); count > 0; count--)
    sketch.words.push((reader.readByte() << 8) | reader.readByte());
  return sketch;
}

function encodeArguments(writer: BinaryWriter, evidence: ArgumentsEvidence): void {
  writer.writeDigest(evidence.digest);
  writer.writeDigest(evidence.request);
  writer.writeDigest(evidence.template);
  const { role, target, sketch } = evidence;
  writer.writeByte(
    (role === 'reads' ? ARGUMENTS_BITS.reads : 0) |
      (role === 'writes' ? ARGUMENTS_BITS.writes : 0) |
      (evidence.hasContent ? ARGUMENTS_BITS.hasContent : 0) |
      (evidence.namesJob ? ARGUMENTS_BITS.namesJob : 0) |
      (target === undefined ? 0 : ARGUMENTS_BITS.target) |
      (sketch ? ARGUMENTS_BITS.sketch : 0),
  );
  if (target !== undefined) writer.writeDigest(target);
  if (sketch) encodeSketch(writer, sketch);
  writer.writeOtherFields(evidence, role === 'reads' || role === 'writes' ? FIELDS_WITH_ROLE : ARGUMENTS_FIELDS);
}

function decodeArguments(reader: BinaryReader, flags: number): ArgumentsEvidence {
  const evidence: ArgumentsEvidence = {
    digest: reader.readDigest(),
    request: reader.readDigest(),
    template: reader.readDigest(),
  };
  const bits = flags & HAS_BIT_SETS ? reader.readByte() : 0;
  if (bits & ARGUMENTS_BITS.reads) evidence.role = 'reads';
  if (bits & ARGUMENTS_BITS.writes) evidence.role = 'writes';
  if (bits & ARGUMENTS_BITS.hasContent) evidence.hasContent = true;
  if (bits & ARGUMENTS_BITS.namesJob) evidence.namesJob = true;
  if (bits & ARGUMENTS_BITS.target) evidence.target = reader.readDigest();
  if (bits & ARGUMENTS_BITS.sketch) evidence.sketch = decodeSketch(reader);
  return reader.readOtherFields(evidence);
}

function encodeResult(writer: BinaryWriter, evidence: ResultEvidence): void {
  writer.writeDigest(evidence.digest);
  writer.writeDigest(evidence.exact);
  writer.writeNumber(evidence.bytes);
  writer.writeNumber(evidence.parts.length);
  for (const part of evidence.parts) writer.writeDigest(part);
  const { exception, sketch } = evidence;
  writer.writeByte(
    (evidence.failure ? RESULT_BITS.failure : 0) |
      (evidence.empty ? RESULT_BITS.empty : 0) |
      (evidence.acknowledges ? RESULT_BITS.acknowledges : 0) |
      (evidence.final ? RESULT_BITS.final : 0) |
      (evidence.sampled ? RESULT_BITS.sampled : 0) |
      (exception === undefined ? 0 : RESULT_BITS.exception) |
      (sketch ? RESULT_BITS.sketch : 0),
  );
  if (exception !== undefined) writer.writeDigest(exception);
  if (sketch) encodeSketch(writer, sketch);
  writer.writeOtherFields(evidence, RESULT_FIELDS);
}

function decodeResult(reader: BinaryReader, flags: number): ResultEvidence {
  const evidence: ResultEvidence = {
    digest: reader.readDigest(),
    exact: reader.readDigest(),
    bytes: reader.readNumber() ?? 0,
    parts: [],
  };
  for (let count = reader.readNumber() ?? 0; count > 0; count--) evidence.parts.push(reader.readDigest());
  const bits = flags & HAS_BIT_SETS ? reader.readByte() : 0;
  if (bits & RESULT_BITS.failure) evidence.failure = true;
  if (bits & RESULT_BITS.empty) evidence.empty = true;
  if (bits & RESULT_BITS.acknowledges) evidence.acknowledges = true;
  if (bits & RESULT_BITS.final) evidence.final = true;
  if (bits & RESULT_BITS.sampled) evidence.sampled = true;
  if (bits & RESULT_BITS.exception) evidence.exception = reader.readDigest();
  if (bits & RESULT_BITS.sketch) evidence.sketch = decodeSketch(reader);
  return reader.readOtherFields(evidence);
}

export function encodeCall(writer: BinaryWriter, call: CallFact, latestTool: string | undefined): void {
  writer.writeByte(
    HAS_BIT_SETS | (call.failed ? FAILED : 0) | (call.arguments ? HAS_ARGUMENTS : 0) | (call.result ? HAS_RESULT : 0),
  );
  writer.writeText(call.tool, latestTool);
  writer.writeText(call.id);
  if (call.arguments) encodeArguments(writer, call.arguments);
  if (call.result) encodeResult(writer, call.result);
  writer.writeOtherFields(call, CALL_FIELDS);
}

export function decodeCall(reader: BinaryReader, latestTool: string | undefined): CallFact {
  const flags = reader.readByte();
  return reader.readOtherFields({
    tool: reader.readText(latestTool) ?? '',
    id: reader.readText(),
    failed: (flags & FAILED) !== 0,
    arguments: flags & HAS_ARGUMENTS ? decodeArguments(reader, flags) : undefined,
    result: flags & HAS_RESULT ? decodeResult(reader, flags) : undefined,
  });
}

export function encodeToolResult(writer: BinaryWriter, { id, failed, result }: ToolResultFact): void {
  writer.writeByte(HAS_BIT_SETS | (failed ? FAILED : 0) | (result ? HAS_RESULT : 0));
  writer.writeText(id);
  if (result) encodeResult(writer, result);
}

export function decodeToolResult(reader: BinaryReader): ToolResultFact {
  const flags = reader.readByte();
  return {
    id: reader.readText(),
    failed: (flags & FAILED) !== 0,
    result: flags & HAS_RESULT ? decodeResult(reader, flags) : undefined,
  };
}
