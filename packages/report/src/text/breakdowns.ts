// Where a model's replies go wrong: by class, by check, by field, and by the kind of fault in a tool call.
import { counted, groupBy, percent, shorten, sum, withCommas } from '@swarph/base';
import type { BoardRow, RunReport } from '@swarph/bench';
import type { CallFault } from '@swarph/engine';
import { type Blocks, type Span, type Text, section, table } from '../blocks/blocks.ts';
import { addressOf } from '../html/browser/task-data.ts';
import { shortNames } from './board-columns.ts';

const MOST_ROWS = 12;
/** Open answers make a class of each key, which could be thousands. */
const MOST_ROWS_ON_PAGE = 300;

/** One model's replies in one class, or under one check or field. */
interface Tally {
  name: string;
  n: number;
  passed: number;
  unsure: number;
  /** Stands in place of the share that passed. */
  meanDistance?: number;
  href?: string;
}

interface Breakdown {
  noun: string;
  plural: string;
  lead: string;
  talliesOf(model: BoardRow): readonly Tally[];
}

export function describeBreakdowns({ board, partial_credit: hasDistance }: RunReport): Blocks {
  const models = board.filter(({ ran }) => ran > 0);
  const header = models.map(({ label }) => label).map(shortNames(board, models.length));
  const classesOf = ({ label, per_class: classes }: BoardRow): Tally[] =>
    Object.entries(classes).map(([name, { n, hits, unsure = 0, mean_distance: mean }]) => ({
      name,
      n,
      passed: hits,
      unsure,
      meanDistance: hasDistance ? mean : undefined,
      href: addressOf({ class: name, model: label }),
    }));
  // One class would only repeat the board.
  const hasClasses = new Set(models.flatMap(({ per_class }) => Object.keys(per_class))).size > 1;
  const breakdowns: Breakdown[] = [
    {
      noun: 'class',
      plural: 'classes',
      lead: `right answers of those given (${hasDistance ? 'mean distance' : 'accuracy'})`,
      talliesOf: hasClasses ? classesOf : () => [],
    },
    { noun: 'check', plural: 'checks', lead: 'replies that pass it', talliesOf: ({ checks = [] }) => checks },
    { noun: 'field', plural: 'fields', lead: 'replies that have it right', talliesOf: ({ fields = [] }) => fields },
  ];
  return [breakdowns.map((breakdown) => tallySection(breakdown, models, header)), callFaultSection(models, header)];
}

/** The rows with the most misses come first when some must be cut: that is where a model hides behind its mean. */
function tallySection(breakdown: Breakdown, models: readonly BoardRow[], header: readonly Span[]): Blocks {
  const { noun, plural, lead } = breakdown;
  const columns = models.map((model) => new Map(breakdown.talliesOf(model).map((tally) => [tally.name, tally])));
  const byName = groupBy(
    columns.flatMap((column) => [...column.values()]),
    ({ name }) => name,
  );
  if (byName.size === 0) return null;
  const misses = new Map([...byName].map(([name, all]) => [name, sum(all.map(({ n, passed }) => n - passed))]));
  const names = [...byName.keys()].sort();
  const isCut = names.length > MOST_ROWS;
  if (isCut) names.sort((a, b) => misses.get(b)! - misses.get(a)!);
  const order = isCut && `; of ${counted(names.length, noun, plural)}, those with the most misses`;
  return section(
    { title: `By ${noun}`, lead: [lead, order] },
    table({
      name: `Scores by ${noun} and model`,
      header: [noun, ...header],
      rows: names
        .slice(0, MOST_ROWS_ON_PAGE)
        .map((name) => [shorten(name, 60), ...columns.map((column) => cellOf(column.get(name)))]),
      align: 'lr',
      limit: { most: MOST_ROWS, hint: '--report json has them all' },
    }),
  );
}

function cellOf(tally: Tally | undefined): Text {
  if (!tally) return '';
  const { n, passed, unsure, meanDistance, href } = tally;
  const score = meanDistance?.toFixed(2) ?? percent(passed / n);
  const heat = Math.max(0, (meanDistance ?? (n - passed) / n) - unsure / n);
  return { text: `${passed}/${n} (${unsure > 0 ? `${unsure} unsure` : score})`, href, heat };
}

function callFaultSection(models: readonly BoardRow[], header: readonly Span[]): Blocks {
  const faultCounts = models.find(({ call_faults }) => call_faults)?.call_faults;
  if (!faultCounts) return null;
  const rows = (Object.keys(faultCounts) as CallFault[]).map((fault) => [
    fault.replace('-', ' '),
    ...models.map(({ call_faults: counts }) => withCommas(counts?.[fault] ?? 0)),
  ]);
  return section(
    { title: 'Tool calls', lead: 'wrong replies, by their fault' },
    table({ name: 'Faults in tool calls by model', header: ['fault', ...header], rows, align: 'lr' }),
  );
}
