import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { About } from '../../api/endpoints.ts';
import { DAY } from '../../common/time.ts';
import { buildChangedHref, changeParams } from '../route.ts';
import { formatDateTime, toLocalInputValue } from '../time.ts';
import { ALL_TIME, type TimeRange, toTimeParams } from '../time-range.ts';

const PRESETS = ['1h', '6h', '24h', '7d', '30d', ALL_TIME];

interface Props {
  range: TimeRange;
  about: About;
}

function CustomRangeForm({ range, about, onApply }: Props & { onApply: () => void }): VNode {
  const [values, setValues] = useState({
    from: toLocalInputValue(range.from ?? about.now - DAY),
    to: toLocalInputValue(range.to ?? about.now),
  });
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    changeParams(toTimeParams({ from: Date.parse(values.from), to: Date.parse(values.to) }));
    onApply();
  };
  const renderInput = (name: 'from' | 'to', label: string) => (
    <label>
      <span>{label}</span>
      <input
        type="datetime-local"
        required
        min={name === 'to' ? values.from : undefined}
        value={values[name]}
        onInput={({ currentTarget: { value } }) => setValues((current) => ({ ...current, [name]: value }))}
      />
    </label>
  );
  return (
    <form class="filters custom-range" onSubmit={onSubmit}>
      {renderInput('from', 'From')}
      {renderInput('to', 'To')}
      <button type="submit">Apply</button>
    </form>
  );
}

/** The range in words, as a link that keeps it fixed. */
function RangeLink({ range, about }: Props): VNode | null {
  if (range.error) return null;
  const { from, to = Math.max(about.now, about.latest_run_at ?? 0) + 1 } = range;
  return (
    <a
      class="range"
      href={buildChangedHref({ from: String(from ?? ALL_TIME), to: String(to) })}
      title="Permanent link to this time range"
    >
      {from === undefined ? 'Until' : `${formatDateTime(from)} to`} {formatDateTime(to)}
    </a>
  );
}

export function TimeFilter(props: Props): VNode {
  const [isEditing, setEditing] = useState(false);
  const { preset, error } = props.range;
  return (
    <>
      <div class="filters">
        <RangeLink {...props} />
        <fieldset class="presets" aria-label="Time">
          {PRESETS.map((from) => (
            <button
              key={from}
              type="button"
              aria-pressed={from === preset}
              onClick={() => changeParams({ from, to: undefined })}
            >
              {from}
            </button>
          ))}
          <button
            type="button"
            aria-pressed={!error && !PRESETS.includes(preset ?? '')}
            aria-expanded={isEditing}
            onClick={() => setEditing(!isEditing)}
          >
            custom
          </button>
        </fieldset>
      </div>
      {isEditing && <CustomRangeForm {...props} onApply={() => setEditing(false)} />}
    </>
  );
}
