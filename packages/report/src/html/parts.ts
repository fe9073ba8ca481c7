import type { Tone } from '../blocks/blocks.ts';
import { type Content, type Html, html } from './markup.ts';

export const anchorOf = (title: string): string => `section-${title.toLowerCase().replace(/\W+/g, '-')}`;

export function badge(tone: Tone, text: Content): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function bullets(lines: readonly Content[]): Html {
  return html`<ul>
    ${lines.map((line) => html`<li>${line}</li>`)}
  </ul>`;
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

export function settingsText(settings: Record<string, unknown>): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(', ');
}
