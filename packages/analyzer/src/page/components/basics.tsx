import type { ComponentChildren, VNode } from 'preact';
import { escapeControlCharacters } from '../../report/format.ts';

/** A name from a span: isolated, so that it cannot reorder the text around it, and wrapped when long, since long names often differ only at the end. */
export function Name({ of }: { of: string }): VNode {
  return <bdi class="name">{escapeControlCharacters(of) || '(empty)'}</bdi>;
}

export function Panel(props: {
  title: string;
  aside?: ComponentChildren;
  urgent?: boolean;
  children: ComponentChildren;
}): VNode {
  return (
    <section class={props.urgent ? 'panel urgent' : 'panel'} aria-label={props.title}>
      <div class="panel-head">
        <h2>{props.title}</h2>
        <span class="quiet">{props.aside}</span>
      </div>
      {props.children}
    </section>
  );
}

/** `className` may be `number` (aligned right), `wrap`, `prose`, or `minor` (hidden on a narrow screen). */
export type Column<Row> = [heading: string, renderCell: (row: Row) => ComponentChildren, className?: string];

interface TableProps<Row> {
  rows: Row[];
  columns: Column<Row>[];
  /** Keeps the focus on the same row when a refresh changes the order. */
  getRowKey?: (row: Row) => string;
  getRowClass?: (row: Row) => string;
}

export function Table<Row>(props: TableProps<Row>): VNode {
  return (
    <div class="scroller">
      <table>
        <thead>
          <tr>
            {props.columns.map(([heading, , className]) => (
              <th key={heading} scope="col" class={className}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row, index) => (
            <tr key={props.getRowKey?.(row) ?? index} class={props.getRowClass?.(row)}>
              {props.columns.map(([heading, renderCell, className]) => (
                <td key={heading} class={className} data-heading={heading}>
                  {renderCell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A color with its meaning in words. */
export function Swatch({ fill, children }: { fill: string; children: ComponentChildren }): VNode {
  return (
    <span class="swatch">
      <i class={`fill ${fill}`} />
      {children}
    </span>
  );
}
