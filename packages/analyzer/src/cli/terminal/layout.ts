import { styleText } from 'node:util';
import stringWidth from 'string-width';
import { escapeControlCharacters } from '../../report/format.ts';

/** A heading that ends in `>` aligns its column to the right. A line break splits it over two lines. */
export type Column<Row> = [heading: string, formatCell: (row: Row) => string];

const MAX_CELL_LENGTH = 80;

const applyStyle = (style: 'bold' | 'dim', text: string): string => styleText(style, text, { stream: process.stdout });

function truncateCell(text: string): string {
  const characters = [...escapeControlCharacters(text)];
  if (characters.length <= MAX_CELL_LENGTH) return characters.join('');
  // Long names often differ only in their suffix.
  return [...characters.slice(0, MAX_CELL_LENGTH / 2 - 1), '…', ...characters.slice(-MAX_CELL_LENGTH / 2)].join('');
}

/** The last column is left whole, since nothing has to line up after it. Columns without any text are left out. */
export function renderTable<Row>(rows: Row[], columns: Column<Row>[]): string[] {
  if (rows.length === 0) return [];
  const headingHeight = columns.some(([heading]) => heading.includes('\n')) ? 2 : 1;
  const columnLines = columns.flatMap(([heading, formatCell], index) => {
    const cells = rows.map((row) =>
      (index === columns.length - 1 ? escapeControlCharacters : truncateCell)(formatCell(row)),
    );
    if (!cells.some(Boolean)) return [];
    const isRightAligned = heading.endsWith('>');
    const lines = [...['', ...heading.replace(/>$/, '').split('\n')].slice(-headingHeight), ...cells];
    const width = Math.min(
      2 * MAX_CELL_LENGTH,
      lines.reduce((max, line) => Math.max(max, stringWidth(line)), 0),
    );
    const getPadding = (line: string) => ' '.repeat(Math.max(0, width - stringWidth(line)));
    return [lines.map((line) => (isRightAligned ? getPadding(line) + line : line + getPadding(line)))];
  });
  return Array.from({ length: headingHeight + rows.length }, (_, index) => {
    const line = `  ${columnLines.map((lines) => lines[index]).join('  ')}`.trimEnd();
    return index < headingHeight ? applyStyle('dim', line) : line;
  });
}

export const indentLines = (texts: string[]): string[] => texts.map((text) => `  ${escapeControlCharacters(text)}`);

/** Empty without lines. */
export const renderSection = (title: string, lines: string[]): string =>
  lines.length === 0 ? '' : `${applyStyle('bold', escapeControlCharacters(title))}\n${lines.join('\n')}\n`;

export const joinSections = (...parts: string[]): string => parts.filter(Boolean).join('\n');
