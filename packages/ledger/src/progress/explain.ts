import type { Cycle, CycleWindow } from './cycles.ts';
import type { Finding, FindingName } from './findings.ts';

const MAX_NAMES = 6;
const MAX_NAME_LENGTH = 64;

const PHRASES: Record<FindingName, (finding: Finding) => string> = {
  'measure-moved': () => "moves the app's own measure",
  'changed-check': () => 'changes the outcome of a check',
  'new-write': () => 'makes a new change',
  'new-result': () => 'brings a new result',
  'completed-item': () => 'marks an item as completed',
  'another-message': () => 'sends another message to the same recipient',
  'new-item': () => 'takes another item',
  'possible-outage': () => 'may have met a transient failure',
  note: () => 'plans or takes a note',
  bookkeeping: () => 'goes on planning or taking notes, and completes nothing',
  return: ({ earlier }) => `returns to the state of ${earlier} between new results`,
  'repeated-gesture': ({ earlier }) => `repeats ${earlier}`,
  'changed-failure': () => 'changes how a check fails',
  'known-state': ({ earlier }) => `leads to a state that was seen by ${earlier}`,
  'reworded-message': ({ earlier }) => `rewords the message of ${earlier}`,
  'paraphrased-result': ({ earlier }) => `gets the answer of ${earlier} in other words`,
  'failure-streak': () => 'is one more in a row of failed turns',
  'same-output': ({ earlier }) => `gets the result of ${earlier} despite the changes since`,
  'same-exception': ({ earlier }) => `ends in the exception of ${earlier}`,
  revisit: ({ earlier }) => `repeats ${earlier}`,
  'actions-spent': () => 'is past the allowance for repeating an action',
  'new-failure': () => 'fails in a new way',
  'repeated-action': () => 'repeats an action that may have a new effect',
  'first-miss': () => 'finds nothing',
  'same-for-new-target': () => 'asks about a new target',
  reread: () => 'reads again after a write',
  answer: () => 'gives an answer',
  unrecorded: () => 'has nothing recorded to compare',
  waiting: () => 'waits',
  transient: () => 'meets a transient failure',
  'missing-target': () => 'asks for another thing that does not exist',
  'known-parts': ({ earlier }) => `brings only what was seen by ${earlier}`,
  refresher: ({ earlier }) => `repeats ${earlier} between new results`,
  'another-miss': () => 'again finds nothing',
  talk: () => 'is another turn without tools',
  'measure-still': () => "leaves the app's own measure where it was",
  'same-result': ({ earlier }) => `asks differently and gets the result of ${earlier}`,
  'same-failure': ({ earlier }) => `asks differently and gets the failure of ${earlier}`,
  'failing-check': ({ earlier }) => `fails like ${earlier} despite the changes since`,
  'revisited-state': ({ earlier }) => `returns to the state of ${earlier}`,
  repeat: ({ earlier }) => `repeats ${earlier}`,
  'repeated-failure': ({ earlier }) => `repeats ${earlier}`,
  'retries-spent': () => 'is past the allowance for waiting and retries',
};

const OUTCOMES: Partial<Record<FindingName, string>> = {
  repeat: 'same result',
  revisit: 'same result',
  'repeated-gesture': 'same result',
  'repeated-failure': 'same failure',
};

function formatIterationRange(last: number, count: number): string {
  return `${last - count + 1} ${count === 2 ? 'and' : 'to'} ${last}`;
}

function formatNames(names: string[]): string {
  if (names.length < 2) return names[0]?.slice(0, MAX_NAME_LENGTH) ?? '';
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, MAX_NAMES).map((name) => name.slice(0, MAX_NAME_LENGTH));
  return shown.join(', ') + (distinct.length > MAX_NAMES ? ' and more' : '');
}

/** Why a turn got its verdict, in iteration numbers and names: never content. */
export function explainFinding(
  iteration: number,
  finding: Finding,
  window: CycleWindow,
  cycle: Cycle | undefined,
): string {
  const period = cycle && cycle.matches >= cycle.period ? cycle.period : 1;
  const turns = window.turns.slice(-period);
  const tools = formatNames(period === 1 ? (turns[0]?.tools ?? []) : turns.flatMap((turn) => turn.tools));
  const outcome = OUTCOMES[finding.name];
  const details = tools && outcome ? `: ${tools}, ${outcome}` : tools && `: ${tools}`;
  if (period === 1) return `iteration ${iteration} ${PHRASES[finding.name](finding)}${details}`;
  const nodes = turns.flatMap((turn) => turn.node?.slice(0, MAX_NAME_LENGTH) ?? []);
  const path = new Set(nodes).size > 1 ? ` (${[...nodes, nodes[0]].join(' -> ')})` : '';
  return `iterations ${formatIterationRange(iteration, period)} repeat ${formatIterationRange(iteration - period, period)}${details}${path}`;
}
