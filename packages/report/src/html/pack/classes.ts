import { counted, groupBy, percent, shorten } from '@swarph/base';
import type { Measure } from '../../text/measures.ts';
import { addressOf } from '../browser/task-data.ts';
import { type Content, type Html, html } from '../markup.ts';
import { byName, scrollingTable, section, shadeOf, shareText } from '../parts.ts';
import { type TaggedModel, nameOf } from './models.ts';

const FEW_MODELS = 3;
const MOST_CLASSES = 30;
/** Open answers make a class of each key, and a row for one or two tasks shows no pattern. */
const LEAST_TASKS_IN_A_CROWD = 3;

/** A heat map. As a table it is its own text equivalent. */
export function classSection(allModels: readonly TaggedModel[], measure: Measure): Content {
  const models = allModels.filter(({ ran }) => ran > 0);
  const columns = models.map(({ per_class }) => new Map(Object.entries(per_class)));
  const byClass = groupBy(
    columns.flatMap((column) => [...column]),
    ([name]) => name,
  );
  const classes = [...byClass].map(([name, entries]) => ({
    name,
    size: Math.max(...entries.map(([, { n }]) => n)),
  }));
  const shown = classes
    .filter(({ size }) => classes.length <= MOST_CLASSES || size >= LEAST_TASKS_IN_A_CROWD)
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_CLASSES);
  if (shown.length === 0) return null;

  const rows = shown
    .map(({ name }) => name)
    .sort(byName)
    .map((name) => [
      html`<th scope="row">${shorten(name, 60)}</th>`,
      columns.map((column, index) =>
        cellOf(column.get(name), measure, addressOf({ class: name, model: models[index]!.label })),
      ),
    ]);
  const head = [
    html`<th scope="col" class="text">Class</th>`,
    models.map((model) => html`<th scope="col">${nameOf(model)}</th>`),
  ];
  const title = measure.name === 'accuracy' ? 'Accuracy' : 'Mean distance';
  const lead = [
    `${title}, and right answers of those given. A stronger red is worse.`,
    shown.length < classes.length && ` Of ${counted(classes.length, 'class', 'classes')}, only the largest are shown.`,
  ];
  const className = models.length <= FEW_MODELS ? 'heat few' : 'heat';
  return section('By class', lead, scrollingTable(`${title} by class and model`, className, head, rows));
}

function cellOf(summary: TaggedModel['per_class'][string] | undefined, measure: Measure, address: string): Html {
  if (!summary) return html`<td>no reply</td>`;
  const { mean_distance: mean, hit_rate: rate, hits, n, unsure = 0 } = summary;
  const score = measure.name === 'accuracy' ? percent(rate) : mean.toFixed(2);
  return html`<td class="miss ${shadeOf(Math.max(0, mean - unsure / n))}">
    <a href="${address}"><b>${score}</b> <small>${shareText(hits, n)}${unsure > 0 && `, ${unsure} unsure`}</small></a>
  </td>`;
}
