import { withCommas } from '@swarph/base';
import { drawChart } from '../html/charts/charts.ts';
import { textBlock } from '../html/long-text.ts';
import { type Content, Html, html } from '../html/markup.ts';
import { anchorOf, badge, bullets, scrollingTable, shadeOf } from '../html/parts.ts';
import {
  type Block,
  type Blocks,
  type Gate,
  type Limit,
  type PlacedNote,
  SEVERITY_TONES,
  STATUS_TONES,
  type Section,
  type Span,
  type Table,
  type Text,
  type Verdict,
  flatten,
  spansOf,
  wordsOf,
} from './blocks.ts';
import { capitalised, isRightAligned, limited, linesOf } from './layout.ts';

/** A phone would set a longer cell one word to a line. */
const LONG_CELL = 20;

/** The body of a page. `documentOf` makes the file. */
export function toHtml(blocks: Blocks): Html {
  return html`${contentOf(blocks, 0)}`;
}

/** `depth` counts the sections around the blocks. */
function contentOf(blocks: Blocks, depth: number): Content[] {
  const rows: (Block | Verdict[])[] = [];
  for (const block of onPage(blocks)) {
    const last = rows.at(-1);
    if (block.kind !== 'verdict') rows.push(block);
    else if (Array.isArray(last)) last.push(block);
    else rows.push([block]);
  }
  return rows.map((row) =>
    Array.isArray(row) ? html`<div class="tiles">${row.map(tileOf)}</div>` : blockOf(row, depth),
  );
}

function onPage(blocks: Blocks): Block[] {
  return flatten(blocks).flatMap((block) => (block.kind === 'page-only' ? onPage(block.blocks) : block));
}

function blockOf(block: Block, depth: number): Content {
  switch (block.kind) {
    case 'title': {
      const badges = spansOf(block.badges).map(({ text, tone = 'neutral' }) => badge(tone, text));
      return html`<header>
        <h1>${inline(block.text)}</h1>
        ${badges.length > 0 && html`<p class="badges">${badges}</p>`} ${leadOf(block.lead)}
      </header>`;
    }
    case 'section':
      return sectionOf(block, depth);
    case 'paragraph':
      return html`<p>${inline(block.text)}</p>`;
    case 'list':
      return folded(block.items, block.limit, (items) => bullets(items.map(inline)));
    case 'notice': {
      const lines = block.lines.map(inline);
      return html`<div class="notice ${block.tone}">
        <b>${block.title}</b>${lines.length === 1 ? html`<p>${lines}</p>` : bullets(lines)}
      </div>`;
    }
    case 'verdict':
      return tileOf(block);
    case 'facts': {
      const entries = block.entries.map(([name, value]) => [html`<dt>${name}</dt>`, html`<dd>${inline(value)}</dd>`]);
      return html`<dl>${entries}</dl>`;
    }
    case 'table':
      return folded(block.rows, block.limit, (rows) => tableOf({ ...block, rows }));
    case 'findings':
      return folded(
        block.findings,
        block.limit,
        (some) =>
          html`<ul class="findings">
            ${some.map(findingOf)}
          </ul>`,
      );
    case 'gates':
      return block.gates.map((gate) => gateOf(gate, depth));
    case 'preformatted':
      return textBlock(block.text, block.language === 'diff' ? diffLines : undefined);
    case 'side-by-side':
      return html`<div class="pair">${contentOf(block.blocks, depth)}</div>`;
    case 'page-only':
      return contentOf(block.blocks, depth);
    case 'chart':
      return drawChart(block.chart);
    case 'markup':
      return block.content;
  }
}

function inline(text: Text): Content {
  return spansOf(text).map((span) => (span.href ? html`<a href="${span.href}">${styled(span)}</a>` : styled(span)));
}

function styled({ text, tone, style }: Span): Content {
  if (tone) return badge(tone, text);
  if (style === 'strong') return html`<b>${text}</b>`;
  if (style === 'code') return html`<code>${text}</code>`;
  return style === 'faint' ? html`<span class="faint">${text}</span>` : text;
}

function leadOf(lead: Text): Content {
  return spansOf(lead).length > 0 && html`<p class="lead">${inline(lead)}</p>`;
}

function sectionOf({ title, lead, id, display, blocks }: Section, depth: number): Html {
  const anchor = id ?? (depth === 0 && title ? anchorOf(wordsOf(title)) : undefined);
  const idAttribute = anchor !== undefined && html`id="${anchor}"`;
  const body = [leadOf(lead), contentOf(blocks, depth + 1)];
  if (display === 'closed' || display === 'open') {
    return html`<details ${idAttribute} ${display === 'open' && new Html('open')}>
      <summary>${inline(title)}</summary>
      ${body}
    </details>`;
  }
  if (depth > 0) return html`<div class="part" ${idAttribute}>${title && html`<h3>${inline(title)}</h3>`}${body}</div>`;
  const linked = display === 'when-linked' && new Html('class="when-linked" tabindex="-1"');
  return html`<section ${idAttribute} ${linked}>${title && html`<h2>${inline(title)}</h2>`}${body}</section>`;
}

function tileOf({ title, text, tone, remark }: Verdict): Html {
  return html`<div class="tile ${tone}"><span>${title}</span><b>${text}</b><span>${inline(remark)}</span></div>`;
}

/** What the terminal cuts is one click away. */
function folded<Item>(
  items: readonly Item[],
  limit: Limit | undefined,
  render: (some: readonly Item[]) => Html,
): Content {
  const { shown, rest } = limited(items, limit);
  return [
    shown.length > 0 && render(shown),
    rest.length > 0 &&
      html`<details>
        <summary>${shown.length > 0 ? `${withCommas(rest.length)} more` : `All ${withCommas(rest.length)}`}</summary>
        ${render(rest)}
      </details>`,
  ];
}

/** The first column names its row. */
function tableOf({ name, header, rows, align }: Table): Html {
  const heatOf = (cell: Text): number | undefined => spansOf(cell)[0]?.heat;
  const classOf = (column: number): string => (isRightAligned(align, column) ? 'figure' : 'text');
  const titleOf = (text: Text, column: number): Html =>
    html`<th scope="col" class="${classOf(column)}">${inline(capitalised(text))}</th>`;
  const cellOf = (cell: Text, column: number): Html => {
    if (column === 0) return html`<th scope="row" class="${classOf(column)}">${inline(cell)}</th>`;
    const heat = heatOf(cell);
    if (heat !== undefined) return html`<td class="miss ${shadeOf(heat)}">${inline(cell)}</td>`;
    return html`<td class="${classOf(column)}${wordsOf(cell).length > LONG_CELL && ' long'}">${inline(cell)}</td>`;
  };
  const isHeatMap = rows.some((row) => row.some((cell) => heatOf(cell) !== undefined));
  const cells = rows.map((row) => row.map(cellOf));
  return scrollingTable(name, isHeatMap ? 'heat' : '', header.map(titleOf), cells);
}

function findingOf({ severity, rule, place, message }: PlacedNote): Html {
  const [first, ...output] = linesOf(message);
  return html`<li>
    ${badge(SEVERITY_TONES[severity], severity)} <b>${rule}</b> ${inline(place)}
    <p>${first}</p>
    ${output.length > 0 && textBlock(output.join('\n'))}
  </li>`;
}

function gateOf({ name, status, note, blocks }: Gate, depth: number): Html {
  return html`<div class="part gate">
    <h3>${name} ${badge(STATUS_TONES[status], status)}</h3>
    ${leadOf(note)} ${contentOf(blocks, depth + 1)}
  </div>`;
}

const LINE_CLASSES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };
const AFTER_LINE_END = /(?<=\n)/;

function diffLines(text: string): Content {
  return text.split(AFTER_LINE_END).map((line) => {
    const className = LINE_CLASSES[line.charAt(0)];
    return className ? html`<span class="${className}">${line}</span>` : line;
  });
}
