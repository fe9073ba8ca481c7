import { counted, groupBy, shorten, withCommas } from '@swarph/base';
import type { DetailRow, RunTexts } from '@swarph/bench';
import { type View, addressOf } from '../browser/task-data.ts';
import { type Content, type Html, html } from '../markup.ts';
import { byName, scrollingTable, section, shadeOf } from '../parts.ts';
import { type TaggedModel, nameOf } from './models.ts';

const TITLE = 'Confusion matrix';
const MOST_KEYS = 12;
/** Longer titles are set upright, to keep the columns narrow. */
const SHORT_KEY = 5;

/** A matrix for each model, of the categorical tasks. */
export function confusionSection(models: readonly TaggedModel[], tasks: RunTexts['tasks']): Content {
  const keyOf = new Map(tasks.flatMap(({ id, label }) => (label === null ? [] : [[id, label]])));
  const byKey = [...groupBy(keyOf.values(), (key) => key)].sort(([, a], [, b]) => b.length - a.length);
  const keys = byKey
    .slice(0, MOST_KEYS)
    .map(([key]) => key)
    .sort(byName);
  const answering = models.filter(({ rows }) => rows.some((row) => row.distance !== null && keyOf.has(row.task_id)));
  if (answering.length === 0) return null;
  if (2 * byKey.length > keyOf.size && keys.length < byKey.length) {
    const reason = `${counted(keyOf.size, 'task')} have ${withCommas(byKey.length)} different keys, so a matrix would show no pattern.`;
    return section(TITLE, reason, null);
  }

  const unsure = answering
    .flatMap(({ rows }) => rows)
    .filter(({ task_id, error, distance }) => keyOf.has(task_id) && error === null && distance === null).length;
  const lead = [
    'Each row is a key, and each column an answer. “other” is any further answer; “none” is a reply with no usable answer.',
    unsure > 0 && ` ${counted(unsure, 'unsure reply is', 'unsure replies are')} in no column.`,
    keys.length < byKey.length && ` Of ${counted(byKey.length, 'key')}, these ${MOST_KEYS} are the commonest.`,
  ];
  const matrices = answering.map((model) => matrixOf(model, keys, keyOf));
  return section(TITLE, lead, html`<div class="matrices">${matrices}</div>`);
}

function matrixOf(model: TaggedModel, keys: readonly string[], keyOf: ReadonlyMap<string, string>): Html {
  const replies = groupBy(
    model.rows.filter(({ distance }) => distance !== null),
    ({ task_id }) => keyOf.get(task_id),
  );
  const className = keys.some((key) => key.length > SHORT_KEY) && 'upright';
  const titles = [...keys.map((key) => shorten(key, 16)), html`<i>other</i>`, html`<i>none</i>`];
  const head = [
    html`<td></td>`,
    titles.map((title) => html`<th scope="col"><span class="${className}">${title}</span></th>`),
  ];

  const rows = keys.map((key, row) => {
    const own = replies.get(key) ?? [];
    const byColumn = groupBy(own, (reply) => columnOf(reply, row, keys));
    const cells = titles.map((_, column) => {
      const count = byColumn.get(column)?.length ?? 0;
      const shade = shadeOf(count && count / own.length);
      return html`<td class="${column === row ? 'hit' : 'miss'} ${shade}">
        ${count > 0 ? html`<a href="${addressOf({ model: model.label, key, ...filterFor(column, row, keys) })}">${withCommas(count)}</a>` : 0}
      </td>`;
    });
    return [html`<th scope="row" title="${key}">${shorten(key, 16)}</th>`, cells];
  });
  return html`<div>
    <h3>${nameOf(model)}</h3>
    ${scrollingTable(`Confusion matrix of ${model.label}`, 'heat matrix', head, rows)}
  </div>`;
}

/** The keys' columns are followed by "other" and "none". */
function columnOf({ distance, answer }: DetailRow, ownColumn: number, keys: readonly string[]): number {
  if (distance === 0) return ownColumn;
  if (answer === null) return keys.length + 1;
  const column = keys.indexOf(answer);
  return column < 0 || column === ownColumn ? keys.length : column;
}

function filterFor(column: number, ownColumn: number, keys: readonly string[]): Partial<View> {
  if (column === ownColumn) return { outcome: 'All right' };
  if (column < keys.length) return { answer: keys[column] };
  return { outcome: column === keys.length ? 'Any wrong' : 'Unparsed' };
}
