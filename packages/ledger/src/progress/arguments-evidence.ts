import type { ArgumentsEvidence } from '../common/evidence.ts';
import { combineHashes, hashText } from '../common/hash.ts';
import { buildAlternationPattern, memoizeByName } from '../common/names.ts';
import type { ToolRole } from '../common/vocabulary.ts';
import { ArgumentsProfiler } from './arguments-profile.ts';
import { normalizeValue, readProperty, VisitedNodes } from './payload.ts';

const NARRATION = buildAlternationPattern(
  'thoughts? thinking reason(?:ing)? rationale explanation justification intent purpose why',
);
const BOOKKEEPING = buildAlternationPattern('nonce attempt timeout(?:_\\w+)?');
// These are the payload of `add_note` and narration on `list_dir`.
const REMARK = buildAlternationPattern('notes? comment description summary title');
const QUESTION = buildAlternationPattern(
  'q query queries keywords? key_words pattern question search(?:_\\w+)? terms? expr(?:ession)?',
);
const COMMAND = buildAlternationPattern('command cmd script code sql statement');

const readField = memoizeByName((name) => ({
  narration: NARRATION.test(name),
  bookkeeping: BOOKKEEPING.test(name),
  remark: REMARK.test(name),
  question: QUESTION.test(name),
  command: COMMAND.test(name),
}));

const CHANGING_COMMAND = new RegExp(
  [
    /(^|[;&|\n(]\s{0,9})(sudo )?(rm|mv|cp|ln|mkdir|rmdir|touch|chmod|chown|tee|patch|kill|export|sed -i|perl -p?i)\s/,
    /\b(git|npm|pnpm|yarn|pip3?|apt(-get)?|cargo|docker|kubectl|helm) (add|apply|checkout|commit|create|delete|install|merge|push|remove|reset|restore|rm|stash|tag)\b/,
    /[^\d&=<>-]>>? ?(?!\/dev\/null)["']?[\w~$-]{0,60}[./][a-z/]/, // a redirection into a file
    /-X ?(POST|PUT|PATCH|DELETE)\b|\.(write\w{0,9}|save|to_csv)\(/,
    /\b(delete from|insert into|update \S{1,60} set)\s/,
    /^\s{0,9}(insert|update|delete|create|alter|drop|mutation|str_replace|write|edit|append)\b/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'i',
);
const TARGET = /(["'])[\w .@/-]*\1|(?<!\S)[\w@:=?&~-]*[\d/.][\w@:=?&~/.-]*(?!\S)/g;
/** Longer texts are documents, compared as they are. */
const MAX_PHRASE_LENGTH = 600;

/** One pass over one call's arguments. `request` and `template` belong to the value read last. */
class ArgumentsReader {
  request = 0;
  template = 0;
  role: ArgumentsEvidence['role'];
  readonly profiler = new ArgumentsProfiler();
  /** The name of the field that is being read, or undefined while a field is left out of the request. */
  #fieldName: string | undefined = '';
  readonly #visits = new VisitedNodes();
  readonly #seed: number;
  readonly #ignored: readonly string[] | undefined;
  readonly #toolRole: ToolRole | undefined;

  constructor(seed: number, ignored: readonly string[] | undefined, toolRole: ToolRole | undefined) {
    this.#seed = seed;
    this.#ignored = ignored;
    this.#toolRole = toolRole;
  }

  read(value: unknown, depth: number, phrase: boolean): number {
    this.request = this.template = 0;
    if (typeof value === 'object' && value !== null) {
      const digest = this.#visits.enter(value, depth) ?? this.#readNode(value, depth, phrase);
      this.request ||= digest;
      return digest;
    }
    const text = String(value ?? '');
    const digest = hashText(this.#seed, text);
    this.request = digest;
    if (this.#fieldName !== undefined) this.profiler.addValue(this.#fieldName, text, digest, phrase);
    if (!phrase) return digest;
    const start = text.slice(0, MAX_PHRASE_LENGTH);
    if (CHANGING_COMMAND.test(start)) this.role = 'writes';
    this.role ??= 'reads';
    this.template = digest;
    if (text.length > MAX_PHRASE_LENGTH || this.#toolRole === 'writes' || this.role === 'writes') return digest;
    const wording = text.trim().replace(/\s+/g, ' ').toLowerCase();
    this.request = hashText(this.#seed, wording);
    this.template = hashText(this.#seed, wording.replace(TARGET, '#'));
    return digest;
  }

  #readNode(node: object, depth: number, phrase: boolean): number {
    const digest = Array.isArray(node)
      ? this.#readList(node, depth, phrase)
      : this.#readRecord(node as Record<string, unknown>, depth);
    return this.#visits.leave(node, depth, digest);
  }

  #readList(items: unknown[], depth: number, phrase: boolean): number {
    let digest = this.#seed;
    let request = digest;
    let template = 0;
    for (const item of items) {
      digest = combineHashes(digest, this.read(normalizeValue(item), depth + 1, phrase));
      request = combineHashes(request, this.request);
      if (this.template !== 0) template = combineHashes(template, this.template);
    }
    this.request = request;
    this.template = template;
    return digest;
  }

  #readRecord(record: Record<string, unknown>, depth: number): number {
    let digest = this.#seed;
    let request = 0;
    let template = 0;
    const names = Object.keys(record);
    const outerName = this.#fieldName;
    for (const name of names) {
      const value = readProperty(record, name);
      if (value === undefined) continue;
      const field = readField(name);
      const nameDigest = hashText(this.#seed, name);
      const phrase = field.question || field.command || (names.length === 1 && (name === 'input' || field.narration));
      const narrates = depth === 0 && (field.narration || field.remark) && this.#isNarration(field.remark, names);
      const isLeftOut = narrates || (depth === 0 && field.bookkeeping) || this.#ignored?.includes(name);
      this.#fieldName = isLeftOut || outerName === undefined ? undefined : name;
      digest = (digest + combineHashes(nameDigest, this.read(value, depth + 1, phrase))) | 0;
      this.#fieldName = outerName;
      if (isLeftOut) continue;
      request = (request + combineHashes(nameDigest, this.request)) | 0;
      template = (template + combineHashes(nameDigest, this.template)) | 0;
    }
    this.request = combineHashes(this.#seed, request);
    this.template = template;
    return digest;
  }

  /** Prose can be left out only where other fields say what the call does. */
  #isNarration(isRemark: boolean, names: string[]): boolean {
    const substance = names.map(readField).filter((field) => !field.narration && !field.remark);
    if (!isRemark) return substance.length > 0;
    if (this.#toolRole) return this.#toolRole !== 'writes' && substance.length > 0;
    return substance.some((field) => field.command || field.question);
  }
}

/** `seed` is specific to the tool, and `sketchSeed` is not, so that arguments and results can be compared. */
export function digestArguments(
  seed: number,
  sketchSeed: number,
  value: unknown,
  toolRole: ToolRole | undefined,
  ignored?: readonly string[],
): ArgumentsEvidence {
  const reader = new ArgumentsReader(seed, ignored, toolRole);
  const payload = normalizeValue(value);
  const digest = reader.read(payload, 0, typeof payload === 'string' && payload.includes(' '));
  const evidence: ArgumentsEvidence = {
    digest,
    request: reader.request,
    template: combineHashes(seed, reader.template),
  };
  if (reader.role) evidence.role = reader.role;
  reader.profiler.addTo(evidence, sketchSeed);
  return evidence;
}
