import type { VNode } from 'preact';
import { formatBudget, formatCount, formatQuantity } from '../../report/format.ts';
import type { Overview, StepCounts } from '../../report/overview.ts';
import type { Advice } from '../../report/recommend.ts';
import { binSteps, countBinRuns, type StepBin } from '../../report/step-bins.ts';
import { buildHref } from '../route.ts';
import { Panel, Swatch } from './basics.tsx';

const MAX_LABEL_COUNT = 12;
const OUTCOMES: [outcome: Exclude<keyof StepCounts, 'steps'>, fill: string, label: string][] = [
  ['success', 'good', 'success'],
  ['stalled_stops', 'stall', 'budget stop, stalled'],
  ['other_stops', 'budget', 'other budget stop'],
  ['other', 'neutral', 'other stop reason'],
];

function describeBin(bin: StepBin): string {
  const { minSteps, maxSteps } = bin;
  const range =
    maxSteps === Infinity
      ? `${minSteps} or more turns`
      : `${minSteps < maxSteps ? `${minSteps} to ` : ''}${formatQuantity(maxSteps, 'turn')}`;
  const counts = OUTCOMES.flatMap(([outcome, , label]) =>
    bin[outcome] > 0 ? `${formatCount(bin[outcome])} ${label}` : [],
  );
  return `${range}: ${counts.join(', ') || 'no runs'}`;
}

function CapAdvice({ advice, taskClass }: { advice: Advice; taskClass: string }): VNode {
  const { budget, hard_cap: hardCap, gate } = advice;
  return (
    <>
      {budget && hardCap && (
        <p>
          Suggested budget: <code>{formatBudget(budget)}</code>
          {advice.tail_hidden && ', or more'}. That is a hard cap of {formatQuantity(hardCap.turns, 'turn')} plus one
          for the wrap-up. It would have cut {formatQuantity(hardCap.runs_cut, 'run')},{' '}
          {formatCount(hardCap.successful_runs_cut)} of them successful.
        </p>
      )}
      {advice.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      {gate.runs_stopped > 0 && (
        <p>
          Enforcing the gate would have saved {formatQuantity(gate.turns_saved, 'turn')} and stopped{' '}
          <a href={buildHref('runs', { task_class: taskClass, stop_reason: 'success', progress: 'gated' })}>
            {formatQuantity(gate.successful_runs_stopped, 'successful run')}
          </a>
          .
        </p>
      )}
    </>
  );
}

export function Distribution({ overview, taskClass }: { overview: Overview; taskClass: string }): VNode {
  const { distribution, turn_cap: turnCap } = overview;
  const { bins, capPosition } = binSteps(distribution, turnCap);
  const maxRunCount = Math.max(1, ...bins.map(countBinRuns));
  const labelInterval = Math.ceil(bins.length / MAX_LABEL_COUNT);
  const hasOutlierBin = bins.at(-1)?.maxSteps === Infinity;
  const formatLabel = (bin: StepBin, index: number) => {
    if (bin.maxSteps === Infinity) return `${bin.minSteps}+`;
    const overlapsOutlierLabel = hasOutlierBin && index + labelInterval >= bins.length;
    return (index + 1) % labelInterval === 0 && !overlapsOutlierLabel && bin.maxSteps;
  };
  return (
    <Panel
      title="Turns per run"
      aside={`tallest bar: ${formatQuantity(maxRunCount, 'run')}, longest run: ${formatQuantity(distribution.at(-1)?.steps ?? 0, 'turn')}`}
    >
      <div class="bars" role="img" aria-label={bins.filter(countBinRuns).map(describeBin).join('; ')}>
        {bins.map((bin, index) => (
          <div key={bin.minSteps} class="bar" title={describeBin(bin)}>
            {OUTCOMES.map(
              ([outcome, fill]) =>
                bin[outcome] > 0 && (
                  <i
                    key={outcome}
                    class={`fill ${fill}`}
                    style={{ height: `${(100 * bin[outcome]) / maxRunCount}%` }}
                  />
                ),
            )}
            <small>{formatLabel(bin, index)}</small>
          </div>
        ))}
        {turnCap !== null && (
          <span class="cap" style={{ right: `${100 - 100 * (capPosition ?? 1)}%` }}>
            cap {formatCount(turnCap)}
            {capPosition === null && ' →'}
          </span>
        )}
      </div>
      <p class="legend">
        {OUTCOMES.map(([outcome, fill, label]) => (
          <Swatch key={outcome} fill={fill}>
            {label}
          </Swatch>
        ))}
      </p>
      <CapAdvice advice={overview.advice} taskClass={taskClass} />
    </Panel>
  );
}
