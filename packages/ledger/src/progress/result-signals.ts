// What a short result says about itself, in English. Other results are judged by digests, tool names and time.
import type { Signals } from '../common/evidence.ts';
import { buildAlternationPattern } from '../common/names.ts';

const buildPhrasePattern = (list: string, prefix = '\\b'): RegExp =>
  buildAlternationPattern(list.replaceAll('~', '[\\s-]?'), prefix, '\\b', 'i');

const OUTAGE_PHRASES = `
  too~many~requests rate~limit\\w* throttl\\w+ service~unavailable temporar(?:il)?y~(?:unavailable|failure) bad~gateway
  gateway~time~out overloaded try~again~(?:later|in|shortly) retry~(?:after|later|in) econn\\w+ etimedout eai~again
  connection~(?:reset|refused|closed|error) socket~hang~up (?:http|status|code|error)\\W{1,3}(?:429|50[234])`;
const OUTAGE = buildPhrasePattern(OUTAGE_PHRASES);
// A result that is no failure reports an outage only if that is what it starts with: a ticket may quote one.
const LEADING_OUTAGE = buildPhrasePattern(OUTAGE_PHRASES, '^\\W*(?:\\w+\\W+)?');
const TRANSIENT_FAILURE = buildPhrasePattern(
  '429 50[234] timed?~out(?:error)? unavailable(?!\\stool) deadlock locked busy network~error fetch~failed',
);
const WAITING = buildPhrasePattern(`
  still~\\w+ing not~(?:yet|ready|finished|done|complete) no~(?:new~)?\\w+~yet no~new~\\w+ in~progress pending queued running
  waiting awaiting processing provisioning starting building deploying loading initiali[sz]ing please~wait
  check~(?:back|again)`);
/** A state such as `CREATING`, or a sentence that trails off. */
const ONGOING = /^\W*(?!\w*thing\b|missing|string|warning)[a-z]{3,}ing\W*$|[a-z ](\.\.\.|…)\s*$/i;
const FINAL_STATE = buildPhrasePattern(
  'done success(?:ful)? succeeded completed? finished failed cancell?ed delivered shipped closed passed',
);
const FAILURE =
  /(^|[:\n]\s*)(\w*error|\w*exception|fail(ed|ure)?|fatal|traceback|invalid)\b(?!\W{1,3}(0|none|null|false)\b)|\b[1-9]\d* (\w+ )?(fail(ed|ing|ures?)|errors?)\b|\b(denied|declined|rejected|refused|forbidden)\W*$/i;
const NOTHING_FOUND = buildPhrasePattern(`
  no~(?:results?|match(?:es)?|hits|such|records?|rows|documents?) not~found nothing~(?:found|matched)
  (?:could~not|couldn't|cannot|can't|unable~to)~find does(?:~not|n't)~exist enoent 404`);
const NO_EFFECT = buildPhrasePattern(
  'unchanged no~(?:changes?|effect|progress) nothing~(?:changed|happened|to~do) already 0~rows',
);
/** "ok", or a statement that starts or ends with a past participle, such as "Pressed Enter" or "3 rows deleted". */
const ACKNOWLEDGEMENT = /^\W*(ok(ay)?|true|done|success\w*|sent|(you )?\w{2,}ed)\b|\w{2}ed\W*$/i;
const UNSPACED_OR_ACCENTED = /[\u00c0-\u1fff\u2e80-\ud7ff]/;
const PLAIN_WORDS = /^[a-z]+([ ,.:!-]+[a-z]+)+[.!]?\s*$/i;
const ENGLISH = buildPhrasePattern('the an? is are was has of to for and not? with it \\w+(?:ed|ing)');

// In a long result only a test runner's or compiler's summary, or the first words, count: a document may well quote an error.
const FAILED_CHECK =
  /^(Error|Could not|Cannot|Unable to|Failed to)\b|\b(FAIL|FAILED|Traceback \(most)\b|\b[1-9]\d* (\w+ )?fail(ed|ing|ures?)\b/;

/** Longer results are documents, and what they say is not about themselves. */
export const MAX_NOTICE_LENGTH = 400;
const MAX_STATEMENT_LENGTH = 120;
const MAX_REMARK_LENGTH = 60;

const toSpacedWords = (text: string): string => (text.includes('_') ? text.replaceAll('_', ' ') : text);

/** Reads the value of a `status` field. */
export function classifyStatus(value: string): 'waiting' | 'final' | undefined {
  const text = toSpacedWords(value.slice(0, MAX_REMARK_LENGTH));
  if (WAITING.test(text) || ONGOING.test(text)) return 'waiting';
  return FINAL_STATE.test(text) ? 'final' : undefined;
}

/** `notice` is the result's text if it `isWhole`, else its start and end. */
export function addSignals(signals: Signals, notice: string, isWhole: boolean, failed: boolean): void {
  if (failed || (isWhole ? FAILURE : FAILED_CHECK).test(notice)) signals.failure = true;
  if (!isWhole && !signals.failure) return;
  const text = toSpacedWords(notice);
  const isStatement = text.length <= MAX_STATEMENT_LENGTH;
  const isOutage = signals.failure
    ? OUTAGE.test(text) || TRANSIENT_FAILURE.test(text)
    : isStatement && LEADING_OUTAGE.test(text);
  if (isOutage) signals.retry = 'transient';
  else if (isWhole && !failed && (WAITING.test(text) || (isStatement && ONGOING.test(text)))) signals.retry = 'waiting';
  else if (text.trim() === '' || NOTHING_FOUND.test(text)) signals.empty = true;
  else if (text.length <= MAX_REMARK_LENGTH && NO_EFFECT.test(text)) signals.noEffect = true;
}

/** Reads a result that `addSignals` found nothing in, from a tool that may act or poll. */
export function addStatementSignals(signals: Signals, notice: string): void {
  if (notice.length > MAX_STATEMENT_LENGTH || signals.failure || signals.retry || signals.empty || signals.noEffect)
    return;
  const text = toSpacedWords(notice);
  if (FINAL_STATE.test(text)) signals.final = true;
  if (ACKNOWLEDGEMENT.test(text)) signals.acknowledges = true;
  else if (UNSPACED_OR_ACCENTED.test(text) || (PLAIN_WORDS.test(text) && !ENGLISH.test(text))) signals.foreign = true;
}

const ERROR_WORD = /Error|Exception|error|ERROR|fatal|panic/;
const EXCEPTION_LINE =
  /^(?:(?:E {2,})?[\w.]*(?:Error|Exception)|(?:\S{1,60}: )?(?:error|ERROR|fatal|panic))\b[^\n]{0,200}/gm;
/** An exception class of any name, such as `NoSuchBucket`. */
const CLASS_LINE = /^[a-z_.]*(?:[A-Z][a-z]+){3,6}: [^\n]{1,200}/;
/** Addresses, ids, times and durations. */
const VOLATILE_TOKEN = /\b(?:0x[\da-f]+|[\da-f-]{8,}|\d+:\d\d[\d:.]*|[\d.]+ ?m?s)\b/g;
const FAILURE_COUNT = /\b\d+ (?:\w+ )?(?:fail(?:ed|ing|ures?)|errors?)\b|\b(?:failures|errors)=\d+/g;
const MAX_TRAILER_LENGTH = 600;
const MAX_TRAILING_LINES = 10;

/** The last exception line near the end of `text`, with any count of failures, which tells two test runs apart. */
export function findExceptionLine(text: string): string | undefined {
  // Starts at a line break, so that `^` cannot match inside a line.
  const start = text.length > MAX_TRAILER_LENGTH ? text.indexOf('\n', text.length - MAX_TRAILER_LENGTH) : 0;
  if (start < 0) return undefined;
  const trailer = text.slice(start);
  const lastLine = trailer.slice(trailer.lastIndexOf('\n', trailer.length - 2) + 1);
  const line = CLASS_LINE.exec(lastLine)?.[0] ?? (ERROR_WORD.test(trailer) && trailer.match(EXCEPTION_LINE)?.at(-1));
  // A first line that is followed by a page or a listing is not how the call ended.
  if (!line || (text.startsWith(line) && trailer.split('\n').length > MAX_TRAILING_LINES)) return undefined;
  return `${line.trim().replace(VOLATILE_TOKEN, '')} ${trailer.match(FAILURE_COUNT) ?? ''}`;
}
