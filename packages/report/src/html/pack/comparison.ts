import { counted, groupBy, listSome, shorten } from '@swarph/base';
import type { BoardRow, Flip, ModelDiff, RunDiff, RunReport, RunTexts } from '@swarph/bench';
import {
  type Blocks,
  faint,
  link,
  markup,
  paragraph,
  preformatted,
  section,
  sideBySide,
  verdict,
} from '../../blocks/blocks.ts';
import { coupleName, describeDiffProblems, describeFlip, describeModelDiff } from '../../text/diff.ts';
import { type Excerpt, addressOf, toolCallsText, unsavedImageText } from '../browser/task-data.ts';
import { html } from '../markup.ts';
import { VARIANT_PARTS, describeVariantPart } from './variants.ts';

/** For each model. A further task opens on the second run's page. */
const MOST_TASKS_WITH_TEXTS = 200;

export interface ComparedRun {
  /** The address of its own page. */
  href: string;
  report: RunReport;
  texts: RunTexts | null;
}

type TaskText = RunTexts['tasks'][number];

/** One model in one of the runs. */
interface Side extends ComparedRun {
  name: 'Before' | 'After';
  row: BoardRow;
  /** The engine whose verdicts the comparison used. */
  comparedBy: string;
}

interface ComparedModel {
  model: ModelDiff;
  sides: readonly [before: Side, after: Side];
}

/** What `bench diff` prints, and for each changed task its prompts and replies. */
export function describePackComparison(before: ComparedRun, after: ComparedRun, diff: RunDiff): Blocks {
  const failingFirst = diff.models.toSorted((a, b) => Number(b.failures.length > 0) - Number(a.failures.length > 0));
  const sideOf = (name: Side['name'], run: ComparedRun, label: string): Side => ({
    ...run,
    name,
    comparedBy: diff.engine_version,
    row: run.report.board.find((row) => row.label === label)!,
  });
  const couples = failingFirst.map((model): ComparedModel => ({
    model,
    sides: [sideOf('Before', before, model.label_before), sideOf('After', after, model.label_after)],
  }));
  return [
    summaryOf(diff),
    describeDiffProblems(diff),
    variantChanges(couples),
    couples.map((couple, index) => modelParts(couple, diff, `model-${index + 1}`)),
  ];
}

/** A fall that could be chance passes the gate, but that does not show that nothing got worse. */
function summaryOf({ models, ok }: RunDiff): Blocks {
  const question = 'Is the second run worse?';
  const shareOf = (some: readonly ModelDiff[]): string => `${some.length} of ${counted(models.length, 'model')}`;
  const failing = models.filter(({ failures }) => failures.length > 0);
  const better = models.filter((model) => model.verdict === 'improvement');
  if (failing.length > 0)
    return verdict('bad', question, `${shareOf(failing)} got worse`, listSome(failing.map(coupleName)));
  if (!ok) return verdict('warn', question, 'No verdict');
  if (better.length === models.length) return verdict('good', question, `${shareOf(better)} got better`);
  const remarks = [
    models.some(({ difference }) => difference > 0) && 'A score fell, by no more than chance could explain. ',
    better.length > 0 && `${shareOf(better)} got better.`,
  ];
  return verdict('neutral', question, 'Not shown to be worse', remarks);
}

function modelParts({ model, sides }: ComparedModel, diff: RunDiff, id: string): Blocks {
  // Each task has an address of its own, and is shown only while the page is at that address.
  const idOf = (index: number): string => `${id}-task-${index + 1}`;
  const hrefOf = (flip: Flip, index: number): string =>
    index < MOST_TASKS_WITH_TEXTS ? `#${idOf(index)}` : addressOnRunPage(sides[1], flip);
  const describeTask = taskDescriber(sides);
  return [
    describeModelDiff(model, diff, { id, hrefOf }),
    model.flips.slice(0, MOST_TASKS_WITH_TEXTS).map((flip, index) => {
      const lead = [describeFlip(flip), ' ', link(`#${id}`, `Back to ${coupleName(model)}`)];
      return section(
        { title: shorten(flip.task_id, 80), lead, id: idOf(index), display: 'when-linked' },
        describeTask(flip),
      );
    }),
  ];
}

/** Each change once, with the models that it concerns. */
function variantChanges(couples: readonly ComparedModel[]): Blocks {
  return VARIANT_PARTS.map((part, partIndex) => {
    const hashesOf = ({ sides }: ComparedModel): (string | undefined)[] => sides.map(({ row }) => part.hashOf(row));
    const changed = couples.filter((couple) => new Set(hashesOf(couple)).size > 1);
    return [...groupBy(changed, (couple) => hashesOf(couple).join()).values()].map((same, index) => {
      const lead = `changed for ${same.map(({ model }) => coupleName(model)).join(', ')}`;
      const texts = same[0]!.sides.map((side) => section(side.name, describeVariantPart(part, side.row, side.texts)));
      return section({ title: part.name, lead, id: `text-${partIndex + 1}-${index + 1}` }, sideBySide(texts));
    });
  });
}

function addressOnRunPage({ href, row }: Side, { task_id: task }: Flip): string {
  return href + addressOf({ task, model: row.label });
}

function taskDescriber(sides: readonly Side[]): (flip: Flip) => Blocks {
  const tasks = sides.map(({ texts }) => new Map(texts?.tasks.map((task) => [task.id, task])));
  const replies = sides.map(repliesByTask);
  return (flip) => {
    const [then, now] = tasks.map((byId) => byId.get(flip.task_id));
    const repliesOf = (side: Side, index: number): Blocks =>
      section(link(addressOnRunPage(side, flip), side.name), replies[index]!(flip.task_id));
    return [
      (then?.history ?? now?.history) !== undefined &&
        onceOrBoth('Earlier turns', then && (then.history ?? ''), now && (now.history ?? '')),
      onceOrBoth('Prompt', then?.prompt, now?.prompt),
      imagesOf(then, now),
      onceOrBoth('Key', then?.key, now?.key),
      sideBySide(sides.map(repliesOf)),
    ];
  };
}

/** A text that changed stands twice. One that only one run saved is named as that run's. */
function onceOrBoth(name: string, before: Excerpt | undefined, after: Excerpt | undefined): Blocks {
  const partOf = (title: string, text: Excerpt | undefined): Blocks =>
    text !== undefined && section(title, preformatted(text));
  if (JSON.stringify(before) === JSON.stringify(after)) return partOf(name, after);
  return sideBySide(partOf(`${name} before`, before), partOf(`${name} after`, after));
}

function imagesOf(before: TaskText | undefined, after: TaskText | undefined): Blocks {
  const partOf = (title: string, task: TaskText | undefined): Blocks =>
    section(
      title,
      task?.images?.map(({ name, url }) =>
        url
          ? markup(html`<img src="${url}" alt="${name ?? 'An image of the task'}" />`)
          : paragraph(unsavedImageText(name)),
      ),
    );
  if (JSON.stringify(before?.images) === JSON.stringify(after?.images)) return partOf('Images', after);
  return sideBySide(partOf('Images before', before), partOf('Images after', after));
}

function repliesByTask({ report, texts, row: { label }, comparedBy }: Side): (taskId: string) => Blocks {
  const calls = report.detail[label]!.map((call, index) => ({ ...call, reply: texts?.replies[label]?.[index] }));
  const byTask = groupBy(calls, ({ task_id }) => task_id);
  // The comparison may have scored an older run again, and then its stored verdicts no longer hold.
  const engine = report.engine_version === comparedBy ? '' : ` (as engine ${report.engine_version} scored it)`;
  return (taskId) =>
    byTask.get(taskId)?.map(({ distance, answer, reply, tool_calls: toolCalls = [] }) => {
      const outcome = distance === null ? 'unsure' : distance === 0 ? 'right' : 'wrong';
      return [
        paragraph(faint(`${outcome} · read as ${answer ?? 'no answer'}${engine}`)),
        reply ? preformatted(reply) : null,
        toolCalls.length > 0 && preformatted(toolCallsText(toolCalls)),
      ];
    });
}
