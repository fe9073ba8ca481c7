import { shorten, withCommas } from '@swarph/base';
import { type Content, type Html, html } from './markup.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'neutral' | 'plain';

export function heading(title: string, badges: Content, lead: Content): Html {
  return html`<header>
    <h1>${shorten(title, 200)}</h1>
    ${badges && html`<p class="badges">${badges}</p>`} ${lead && html`<p class="lead">${lead}</p>`}
  </header>`;
}

export const anchorOf = (title: string): string => `section-${title.toLowerCase().replace(/\W+/g, '-')}`;

export function section(title: string, lead: Content, body: Content): Html {
  return html`<section id="${anchorOf(title)}">
    <h2>${title}</h2>
    ${lead && html`<p class="lead">${lead}</p>`} ${body}
  </section>`;
}

export function badge(tone: Tone, text: Content): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function notice(tone: Tone, title: string, lines: readonly string[]): Content {
  if (lines.length === 0) return null;
  const body = lines.length === 1 ? html`<p>${lines}</p>` : bullets(lines);
  return html`<div class="notice ${tone}"><b>${title}</b>${body}</div>`;
}

export function bullets(lines: readonly Content[]): Html {
  return html`<ul>
    ${lines.map((line) => html`<li>${line}</li>`)}
  </ul>`;
}

export function tile(title: string, figure: Content, remark: Content): Html {
  return html`<div class="tile"><span>${title}</span><b>${figure}</b><span>${remark}</span></div>`;
}

export function facts(entries: readonly [name: string, value: Content][]): Html {
  const known = entries.filter(([, value]) => value !== null && value !== false && value !== '');
  return html`<dl>
    ${known.map(
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}

export interface Column<Row> {
  title: Content;
  cell(row: Row): Content;
  /** The default is figures, which align to the right. */
  kind?: 'text';
}

/** The first column names its row. */
export function table<Row>(name: string, columns: readonly Column<Row>[], rows: readonly Row[]): Html {
  const cellsOf = (row: Row): Html[] =>
    columns.map((column, index) =>
      index === 0
        ? html`<th scope="row">${column.cell(row)}</th>`
        : html`<td class="${column.kind}">${column.cell(row)}</td>`,
    );
  const titles = columns.map(({ title, kind }, index) => {
    return html`<th scope="col" class="${index === 0 ? 'text' : kind}">${title}</th>`;
  });
  return scrollingTable(name, '', titles, rows.map(cellsOf));
}

/** A table that is wider than a phone scrolls by itself, and by keyboard too. */
export function scrollingTable(name: string, className: string, head: Content, rows: readonly Content[]): Html {
  return html`<div class="scroll" role="region" aria-label="${name}" tabindex="0">
    <table class="${className}">
      <thead>
        <tr>
          ${head}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (cells) =>
            html`<tr>
              ${cells}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** The class that shades a cell in one of eleven steps, for a share from 0 to 1. Only 0 has no shade. */
export function shadeOf(share: number): string {
  return `shade-${Math.ceil(share * 10)}`;
}

/** Puts `c2` before `c10`. */
export const byName = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

export function shareText(part: number, whole: number): string {
  return `${withCommas(part)}/${withCommas(whole)}`;
}

export function settingsText(settings: Record<string, unknown>): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(', ');
}
