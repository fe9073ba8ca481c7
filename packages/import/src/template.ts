import { quote } from '@swarph/base';
import type { Diagnostics } from './diagnostics.ts';
import { findByHeading, findByLetter } from './headings.ts';
import { type Table, listColumns } from './table.ts';

/** Literal text, and the index of each column between the literals. */
export type Template = (string | number)[];

const PLACEHOLDER = /(\{\{[^{}]*\}\}|\{[^{}]*\})/;

/** `{{name}}` must be a column. `{name}` is one only if it is a heading, as braces are common in JSON and LaTeX. */
export function parseTemplate(text: string, table: Table, diagnostics: Diagnostics): Template {
  const { headings } = table;
  const hasHeader = headings.some(Boolean);
  if (text.includes('{%')) throw diagnostics.refuse('a template cannot hold {% tags %}. Pass a plain --template.');
  const template = text.split(PLACEHOLDER).map((part, index) => {
    if (index % 2 === 0) return part;
    const isDouble = part.startsWith('{{');
    const name = part.replace(/[{}]/g, '').trim();
    if (!isDouble && !/^[\p{L}\p{N}_. -]+$/u.test(name)) return part;
    const [column] = [
      ...findByHeading(headings, name),
      ...findByHeading(headings, `vars.${name}`),
      ...(isDouble || !hasHeader ? findByLetter(headings, name) : []),
    ];
    if (column !== undefined) return column;
    if (isDouble) throw diagnostics.refuse(`the template's ${quote(part)} is no column. ${listColumns(table)}`);
    if (/^\w{3,}$/.test(name)) diagnostics.warn(`the template's ${quote(part)} is no column, and stays as it is.`);
    return part;
  });
  if (columnsIn(template).length > 0) return template;
  throw diagnostics.refuse(`the template names no column. Write one as {{heading}}. ${listColumns(table)}`);
}

export function columnsIn(template: Template): number[] {
  return template.filter((part) => typeof part === 'number');
}

export function fillTemplate(template: Template, readCell: (column: number) => string): string {
  return template
    .map((part) => (typeof part === 'number' ? readCell(part) : part))
    .join('')
    .trim();
}
