import { counted, withCommas } from '@swarph/base';
import type { RunReport } from '@swarph/bench';
import type { Pair } from '@swarph/engine';
import { pText } from '../../text/figures.ts';
import { doubtText, measureOf } from '../../text/measures.ts';
import { type Content, html } from '../markup.ts';
import { type Column, badge, section, table } from '../parts.ts';
import { type TaggedModel, nameOf } from './models.ts';

const FEW_PAIRS = 6;
const MOST_PAIRS = 500;

export function differenceSection(report: RunReport, models: readonly TaggedModel[]): Content {
  const { pairs } = report;
  const measure = measureOf(report);
  if (pairs.length === 0) return null;
  const names = new Map(models.map((model) => [model.label, nameOf(model)]));
  const columns: Column<Pair>[] = [
    {
      title: 'Models',
      cell: ({ a, b }) =>
        html`<span class="couple">${names.get(a)} <span class="roomy">and</span> ${names.get(b)}</span>`,
    },
    {
      title: 'Reading',
      cell: (pair) => (pair.significant ? badge('good', 'real') : badge('plain', doubtText(pair))),
    },
    { title: 'Difference', cell: ({ difference }) => measure.differenceText(difference) },
    { title: '95% interval', cell: ({ interval }) => measure.differenceIntervalText(interval) },
    { title: 'p', cell: ({ p }) => pText(p) },
  ];
  const real = pairs.filter(({ significant }) => significant).length;
  const shown = pairs.slice(0, MOST_PAIRS);
  const list = table('Differences between models', columns, shown);
  return section(
    'Which differences are real',
    [
      `${withCommas(real)} of ${counted(pairs.length, 'pair')}, by a paired test corrected for their number. `,
      `A difference is the first model's score minus the second's, in ${measure.unit}.`,
    ],
    pairs.length <= FEW_PAIRS
      ? list
      : html`<details>
          <summary>${shown.length < pairs.length ? `The first ${MOST_PAIRS} pairs` : 'Every pair'}</summary>
          ${list}
        </details>`,
  );
}
