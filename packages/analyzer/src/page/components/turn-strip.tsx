import { DELTA_KINDS } from '@loopledger/ledger';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { TurnRecord } from '../../model/run-record.ts';
import type { StallInterval } from '../../model/stalls.ts';
import { escapeControlCharacters, formatExplanation, formatToolCalls } from '../../report/format.ts';
import { Swatch } from './basics.tsx';

const ARC_HEIGHT_PX = 34;
const MAX_STRIP_WIDTH_PX = 1230;
const MARGIN_WIDTH_PX = 96;
const MAX_CELL_WIDTH_PX = 40;
const MIN_CELL_WIDTH_PX = 6;
const MIN_NUMBERED_CELL_WIDTH_PX = 24;
const MIN_STALL_LABEL_WIDTH_PX = 120;

interface Props {
  turns: TurnRecord[];
  stalls: StallInterval[];
  selectedIndex: number;
  onSelect: (index: number) => void;
}

const describeTurn = (turn: TurnRecord): string =>
  escapeControlCharacters(
    [`Turn ${turn.iteration}: ${turn.delta_kind}`, formatToolCalls(turn), formatExplanation(turn)]
      .filter(Boolean)
      .join(' · '),
  );

/** One cell per turn, with an arc from each repeat back to the turn that it repeats. */
export function TurnStrip({ turns, stalls, selectedIndex, onSelect }: Props): VNode {
  const availableWidth = Math.min(MAX_STRIP_WIDTH_PX, innerWidth - MARGIN_WIDTH_PX);
  const cellWidth = Math.max(MIN_CELL_WIDTH_PX, Math.min(MAX_CELL_WIDTH_PX, Math.floor(availableWidth / turns.length)));
  const indexByIteration = new Map(turns.map((turn, index) => [turn.iteration, index]));
  const current = turns[selectedIndex] as TurnRecord;

  const arcs = turns.map((turn, index) => {
    const earlier = indexByIteration.get(turn.repeats_iteration ?? 0);
    if (earlier === undefined) return null;
    const span = (index - earlier) * cellWidth;
    const rise = Math.min(ARC_HEIGHT_PX - 2, 8 + span / 6);
    const path = `M${(earlier + 0.5) * cellWidth} ${ARC_HEIGHT_PX}a${span / 2} ${rise} 0 0 1 ${span} 0`;
    return <path key={index} d={path} class={index === selectedIndex ? 'selected' : undefined} />;
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const target = { ArrowLeft: selectedIndex - 1, ArrowRight: selectedIndex + 1, Home: 0, End: turns.length - 1 }[
      event.key
    ];
    if (target === undefined || !turns[target]) return;
    event.preventDefault();
    onSelect(target);
  };
  // A click, unlike a pointerdown, does not fire when a finger scrolls the strip.
  const onClick = (event: MouseEvent) => {
    const { index } = (event.target as HTMLElement).dataset;
    if (index !== undefined) onSelect(Number(index));
  };
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLDivElement;
    const offset = selectedIndex * cellWidth - element.scrollLeft;
    if (offset < 0 || offset > element.clientWidth - cellWidth) element.scrollLeft += offset - element.clientWidth / 2;
  }, [selectedIndex]);

  return (
    <>
      <div class="scroller" ref={scroller}>
        <div class="strip" style={{ width: `${cellWidth * turns.length}px` }}>
          <svg class="arcs" width={cellWidth * turns.length} height={ARC_HEIGHT_PX} aria-hidden="true">
            {arcs}
          </svg>
          <div
            class="cells"
            role="slider"
            tabIndex={0}
            aria-label="Turn"
            aria-valuemin={turns[0]?.iteration}
            aria-valuemax={turns.at(-1)?.iteration}
            aria-valuenow={current.iteration}
            aria-valuetext={describeTurn(current)}
            onKeyDown={onKeyDown}
            onClick={onClick}
          >
            {turns.map((turn, index) => (
              <span
                key={index}
                class={`fill delta-${turn.delta_kind}${index === selectedIndex ? ' selected' : ''}`}
                title={describeTurn(turn)}
                data-index={index}
              >
                {cellWidth >= MIN_NUMBERED_CELL_WIDTH_PX && turn.iteration}
              </span>
            ))}
          </div>
          {stalls
            .filter((stall) => stall.turns > 0)
            .map(({ since_iteration: since, turns: length }) => (
              <span
                key={since}
                class="stall-span"
                style={{
                  left: `${(indexByIteration.get(since) ?? 0) * cellWidth}px`,
                  width: `${length * cellWidth - 2}px`,
                }}
              >
                {length * cellWidth >= MIN_STALL_LABEL_WIDTH_PX ? `stalled from turn ${since}` : since}
              </span>
            ))}
        </div>
      </div>
      <p class="selection">{describeTurn(current)}</p>
      <p class="legend">
        {DELTA_KINDS.map((kind) => (
          <Swatch key={kind} fill={`delta-${kind}`}>
            {kind}
          </Swatch>
        ))}
        <span>◠ repeats an earlier turn</span>
      </p>
    </>
  );
}
