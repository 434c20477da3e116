import type { VNode } from 'preact';
import type { TurnRecord } from '../../model/run-record.ts';
import {
  escapeControlCharacters,
  formatCount,
  formatDollars,
  formatExplanation,
  formatGateDecision,
  formatQuantity,
  formatToolCalls,
} from '../../report/format.ts';
import { type Column, Name, Panel, Swatch, Table } from './basics.tsx';

const PAGE_SIZE = 1000;

interface Props {
  turns: TurnRecord[];
  selectedIndex: number;
  onJump: (index: number) => void;
}

function listColumns(turns: TurnRecord[]): Column<TurnRecord>[] {
  const node: Column<TurnRecord> = ['Node', (turn) => turn.node !== null && <Name of={turn.node} />];
  const cost: Column<TurnRecord> = ['Cost', (turn) => formatDollars(turn.cost_usd ?? null), 'number'];
  return [
    ['Turn', (turn) => turn.iteration, 'number'],
    ['Delta', (turn) => <Swatch fill={`delta-${turn.delta_kind}`}>{turn.delta_kind}</Swatch>],
    ['Gate', (turn) => <span class={turn.allowed_next ? 'quiet' : 'bad'}>{formatGateDecision(turn)}</span>],
    ...(turns.some((turn) => turn.node !== null) ? [node] : []),
    [
      'Tools',
      (turn) => turn.calls.length > 0 && <bdi class="tool">{escapeControlCharacters(formatToolCalls(turn))}</bdi>,
      'prose',
    ],
    ['Tokens', (turn) => formatCount(turn.tokens || null), 'number'],
    ...(turns.some((turn) => turn.cost_usd !== undefined) ? [cost] : []),
    ['Why', (turn) => escapeControlCharacters(formatExplanation(turn)) || null, 'prose wide'],
  ];
}

/** Shows the page of PAGE_SIZE turns that contains `selectedIndex`. */
export function Ledger({ turns, selectedIndex, onJump }: Props): VNode {
  const start = selectedIndex - (selectedIndex % PAGE_SIZE);
  const end = Math.min(turns.length, start + PAGE_SIZE);
  const pager = turns.length > PAGE_SIZE && (
    <span class="filters">
      {formatCount(start + 1)} to {formatCount(end)} of {formatQuantity(turns.length, 'turn')}
      <button type="button" disabled={start === 0} onClick={() => onJump(start - 1)}>
        Earlier turns
      </button>
      <button type="button" disabled={end === turns.length} onClick={() => onJump(end)}>
        Later turns
      </button>
    </span>
  );
  return (
    <Panel title="Ledger" aside={pager}>
      <Table
        rows={turns.slice(start, end)}
        getRowClass={(turn) => (turn === turns[selectedIndex] ? 'selected' : '')}
        columns={listColumns(turns)}
      />
      {pager && <div class="quiet">{pager}</div>}
    </Panel>
  );
}
