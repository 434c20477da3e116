import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { SCOPE_PARAMETERS, STOP_REASON_FILTERS } from '../../api/query.ts';
import { type Label, PROGRESS_FILTER_NAMES, type ProgressFilter } from '../../model/filter.ts';
import { escapeControlCharacters } from '../../report/format.ts';
import { useApiQuery } from '../api-query.tsx';
import { changeParams, type Params, pickParams } from '../route.ts';
import { snapshot } from '../snapshot.ts';

const LABEL_TITLES: Record<Label, string> = {
  task_class: 'Task class',
  service: 'Service',
  environment: 'Environment',
  service_version: 'Version',
  model: 'Model',
};

const PROGRESS_TITLES: Record<ProgressFilter, string> = {
  stalled: 'had a stall',
  stuck: 'stalled at its latest turn',
  progressing: 'progressing at its latest turn',
  gated: 'continued after a refusal',
  unjudged: 'not judged',
};

interface FilterProps {
  label: string;
  name: string;
  params: Params;
  values: readonly string[];
  formatValue?: (value: string) => string;
}

function SelectFilter({ label, name, params, values, formatValue = escapeControlCharacters }: FilterProps): VNode {
  const selected = params[name];
  const options = [undefined, ...new Set(selected === undefined ? values : [...values, selected])];
  return (
    <label>
      <span>{label}</span>
      <select
        aria-label={label}
        onChange={(event) => changeParams({ [name]: options[event.currentTarget.selectedIndex] })}
      >
        {options.map((value) => (
          <option key={value} selected={value === selected}>
            {value === undefined ? 'all' : formatValue(value) || '(none)'}
          </option>
        ))}
      </select>
    </label>
  );
}

/** For a field with too many values to list: `values` are only suggestions. */
function TextFilter({ label, name, params, values }: FilterProps): VNode {
  const applied = params[name] ?? '';
  const [text, setText] = useState(applied);
  useEffect(() => setText(applied), [applied]);
  return (
    <label>
      <span>{label}</span>
      <input
        aria-label={label}
        placeholder="all"
        list={`${name}-values`}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onChange={(event) => changeParams({ [name]: event.currentTarget.value.trim() || undefined })}
      />
      <datalist id={`${name}-values`}>
        {values.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </label>
  );
}

/** A label's filter is shown if it has a choice or is set. A run list has further filters. */
export function FilterBar({ params, view }: { params: Params; view: 'overview' | 'class' | 'runs' }): VNode {
  const { response: values } = useApiQuery('filters', pickParams(params, SCOPE_PARAMETERS));
  const isRunList = view === 'runs';
  const isSet = (name: string) => params[name] !== undefined;
  const isShown = (name: Label) =>
    name === 'task_class'
      ? isRunList || (view === 'overview' && isSet(name))
      : isSet(name) || (values?.[name].length ?? 0) > 1;
  const hasTenantFilter = isSet('tenant') || (Boolean(values?.tenant.length) && (isRunList || !snapshot?.rollups));
  return (
    <div class="filters filter-bar">
      {(Object.entries(LABEL_TITLES) as [Label, string][]).map(
        ([name, label]) =>
          isShown(name) && (
            <SelectFilter key={name} label={label} name={name} params={params} values={values?.[name] ?? []} />
          ),
      )}
      {hasTenantFilter && <TextFilter label="Tenant" name="tenant" params={params} values={values?.tenant ?? []} />}
      {(isRunList || isSet('conversation_id')) && (
        <TextFilter label="Conversation" name="conversation_id" params={params} values={[]} />
      )}
      {isRunList && (
        <>
          <SelectFilter
            label="Stop reason"
            name="stop_reason"
            params={params}
            values={STOP_REASON_FILTERS}
            formatValue={(reason) => (reason === 'continue' ? 'running' : reason)}
          />
          <SelectFilter
            label="Progress"
            name="progress"
            params={params}
            values={PROGRESS_FILTER_NAMES}
            formatValue={(name) => PROGRESS_TITLES[name as ProgressFilter]}
          />
          <SelectFilter label="Problem tool" name="tool" params={params} values={values?.tool ?? []} />
        </>
      )}
    </div>
  );
}
