import type { RunEnd } from '../core/run.ts';
import { ConditionSource } from './condition-source.ts';

interface LoopState {
  steps: readonly unknown[];
}

export type StopCondition = (state: LoopState) => boolean | PromiseLike<boolean>;
export type StopWhen = StopCondition | readonly StopCondition[] | undefined;

/** Why a condition returned true: the number of steps, their token usage or content, or state outside the loop. */
export type StopBasis = 'step-count' | 'usage' | 'content' | 'external' | 'ambiguous';

/** The conditions that `isStepCount` returned, with its argument. The SDK does not expose it. */
const stepCaps = new WeakMap<StopCondition, number>();

export function registerStepCap(condition: StopCondition, stepCount: number): StopCondition {
  stepCaps.set(condition, stepCount);
  return condition;
}

export const toConditionList = (stopWhen: StopWhen): StopCondition[] => [stopWhen ?? []].flat();

/** The lowest registered cap among the conditions. */
export function getStepCap(stopWhen: StopWhen): number | undefined {
  const lowest = Math.min(...toConditionList(stopWhen).map((condition) => stepCaps.get(condition) ?? Infinity));
  return Number.isFinite(lowest) ? lowest : undefined;
}

/** For a condition that read `steps.length` last and returned true, as `steps.length >= 10 || done` does either way. */
async function classifyLengthTest(condition: StopCondition, state: LoopState): Promise<StopBasis> {
  const source = new ConditionSource(condition);
  if (source.endsWithLengthTest) return 'step-count';
  const { lengthThreshold } = source;
  if (lengthThreshold !== undefined) return lengthThreshold === state.steps.length ? 'step-count' : 'external';
  if (!source.isPure) return 'ambiguous';
  try {
    // One step fewer, but the same last step.
    return (await condition({ ...state, steps: state.steps.slice(1) })) ? 'external' : 'step-count';
  } catch {
    return 'ambiguous';
  }
}

async function classifyStop(condition: StopCondition, state: LoopState, lastRead: StopBasis): Promise<StopBasis> {
  if (lastRead === 'step-count') return classifyLengthTest(condition, state);
  return lastRead === 'content' && new ConditionSource(condition).readsOnlyUsage ? 'usage' : lastRead;
}

/** How a run ends on conditions with these bases. Undefined if only its number of steps can have ended it. */
export function classifyStopBases(bases: ReadonlySet<StopBasis>, isAtCap: boolean): RunEnd | undefined {
  if (bases.has('content') || bases.has('external')) return { reason: 'success' };
  if (bases.has('usage')) return { reason: 'budget-exhausted', budget: { resource: 'tokens' }, inferred: true };
  return bases.has('ambiguous') && !isAtCap ? { reason: 'unknown' } : undefined;
}

/** Notes the last property of `steps` that `condition` reads. It is called again only if it has no side effects. */
function watchCondition(condition: StopCondition, onMet: (basis: StopBasis) => void): StopCondition {
  return async (state) => {
    let basis: StopBasis = 'external';
    const steps = new Proxy(state.steps, {
      get(target, key) {
        basis = key === 'length' ? 'step-count' : 'content';
        const value: unknown = Reflect.get(target, key);
        // An array method reads `length` too, which must not count.
        return typeof value === 'function' && key !== 'constructor' ? value.bind(target) : value;
      },
    });
    let isMet: boolean;
    try {
      isMet = await condition({ ...state, steps });
    } catch (error) {
      // `structuredClone` rejects a proxy.
      if ((error as Error | undefined)?.name !== 'DataCloneError') throw error;
      basis = 'content';
      isMet = await condition(state);
    }
    if (isMet) onMet(await classifyStop(condition, state, basis));
    return isMet;
  };
}

/** Wraps the conditions that are not registered caps. Those keep their identity, by which the SDK looks them up. */
export function watchConditions(stopWhen: StopWhen, onMet: (basis: StopBasis) => void): StopCondition[] {
  return toConditionList(stopWhen).map((condition) =>
    stepCaps.has(condition) ? condition : watchCondition(condition, onMet),
  );
}
