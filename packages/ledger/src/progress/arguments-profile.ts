import type { ArgumentsEvidence } from '../common/evidence.ts';
import { combineHashes, hashText } from '../common/hash.ts';
import { buildAlternationPattern, memoizeByName } from '../common/names.ts';
import { WordSketcher } from './sketch.ts';

const DOCUMENT = buildAlternationPattern(
  'contents? body message file_text new(?:_\\w+)? old(?:_\\w+)? patch diff replacement',
);
const COMPLETION = buildAlternationPattern('status state done completed? checked', '(?:^|_)');
const DELAY = buildAlternationPattern('wait sleep delay', '^', '(?:_|$)');
const JOB_ID = buildAlternationPattern('job task operation build run process batch', '^', '(?:_id|_name)?$');

const readField = memoizeByName((name, exactName) => ({
  digest: hashText(0, exactName),
  isDocument: DOCUMENT.test(name),
  isCompletion: COMPLETION.test(name),
  isDelay: DELAY.test(name),
  isJobId: JOB_ID.test(name),
}));

const COMPLETED = /^(done|completed?|finished|true)$/i;
const CHECKED_BOX = /\[x\]|✓|✅/gi;
const SLEEP_COMMAND = /\bsleep[ (]+(-\w+ )?[\d.]*[1-9]/i;
const ECHO_COMMAND = /^\s*(echo|printf|print\(|true$|#)[^\n|;&><$`*]*$/;
/** A text with fewer words is a name or an id. */
const MIN_SENTENCE_WORD_COUNT = 4;
const MAX_TARGET_LENGTH = 200;
const MAX_COMMAND_LENGTH = 600;
const MAX_SKETCHED_VALUES = 64;

function isSentence(text: string): boolean {
  if (text.length > MAX_TARGET_LENGTH) return true;
  let index = 0;
  for (let count = 1; count < MIN_SENTENCE_WORD_COUNT; count++) {
    index = text.indexOf(' ', index + 1);
    if (index < 0) return false;
  }
  return true;
}

/** Collects what the values of one call's arguments show, besides their digests. */
export class ArgumentsProfiler {
  readonly #profile: Partial<ArgumentsEvidence> = {};
  #sketcher: WordSketcher | undefined;
  #sketchedCount = 0;

  /** `isPhrase` is true for a command or a query. */
  addValue(fieldName: string, text: string, digest: number, isPhrase: boolean): void {
    const profile = this.#profile;
    const field = readField(fieldName);
    if (isPhrase) {
      const start = text.slice(0, MAX_COMMAND_LENGTH);
      if (SLEEP_COMMAND.test(start)) profile.sleeps = true;
      if (ECHO_COMMAND.test(start)) profile.echoes = true;
    } else if (field.isDocument || isSentence(text)) {
      profile.hasContent = true;
      this.#addCompleted(text.match(CHECKED_BOX)?.length ?? 0);
    } else {
      profile.target = ((profile.target ?? 0) + combineHashes(field.digest, digest)) | 0;
      if (field.isCompletion && COMPLETED.test(text)) this.#addCompleted(1);
      if (field.isDelay && Number(text) > 0) profile.sleeps = true;
      if (field.isJobId) profile.namesJob = true;
      return;
    }
    this.#sketcher ??= new WordSketcher();
    if (this.#sketchedCount++ < MAX_SKETCHED_VALUES) this.#sketcher.add(text);
  }

  addTo(evidence: ArgumentsEvidence, seed: number): void {
    Object.assign(evidence, this.#profile);
    const sketch = this.#sketcher?.build(seed);
    if (sketch) evidence.sketch = sketch;
  }

  #addCompleted(count: number): void {
    if (count > 0) this.#profile.completedCount = (this.#profile.completedCount ?? 0) + count;
  }
}
