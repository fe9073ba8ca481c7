import { counted, shorten } from '@swarph/base';
import { type Flip, type RunReport, type RunTexts, diffRuns } from '@swarph/bench';
import {
  type Content,
  type Html,
  badge,
  bullets,
  coupleName,
  describeChange,
  flipText,
  html,
  notice,
  section,
  textBlock,
  verdictText,
} from '@swarph/report';
import { linkTo } from './listing.ts';

const MOST_FLIPS = 200;

export interface PackSide {
  id: string;
  report: RunReport;
  texts: RunTexts | null;
}

export function packComparison(before: PackSide, after: PackSide): Content {
  const diff = diffRuns(before.report, after.report, {}, [before.texts, after.texts]);
  const failing = diff.models.filter(({ failures }) => failures.length > 0);
  const summary =
    `${failing.length} of ${counted(diff.models.length, 'model')} got ` +
    `worse${failing.length > 0 ? `: ${failing.map(coupleName).join(', ')}` : ''}.`;
  const sections = [...failing, ...diff.models.filter((model) => !failing.includes(model))].map((model) => {
    const { flips, failures, verdict } = model;
    const tone = failures.length > 0 ? 'bad' : verdict === 'improvement' ? 'good' : 'plain';
    return section(coupleName(model), badge(tone, verdictText(model)), [
      bullets([...failures, ...describeChange(model, diff)]),
      flips
        .slice(0, MOST_FLIPS)
        .map((flip) => changedTask(flip, [before, model.label_before], [after, model.label_after])),
      flips.length > MOST_FLIPS &&
        html`<p class="lead">Of ${counted(flips.length, 'changed task')}, these are the worst.</p>`,
    ]);
  });
  return [
    diff.models.length > 0 && notice(failing.length > 0 ? 'bad' : diff.ok ? 'good' : 'warn', 'Summary', [summary]),
    notice('bad', 'No verdict', diff.errors),
    notice('warn', 'Warnings', diff.warnings),
    sections,
  ];
}

function toneOf({ before, after, unsure_before, unsure_after }: Flip): 'plain' | 'bad' | 'good' {
  if (unsure_before || unsure_after) return 'plain';
  return after > before ? 'bad' : 'good';
}

function changedTask(flip: Flip, before: [PackSide, string], after: [PackSide, string]): Html {
  const task = (after[0].texts ?? before[0].texts)?.tasks.find(({ id }) => id === flip.task_id);
  return html`<details class="change">
    <summary>${shorten(flip.task_id, 80)} ${badge(toneOf(flip), flipText(flip))}</summary>
    ${
      task &&
      html`<h3>Prompt</h3>
        ${textBlock(task.prompt)}
        <h3>Key</h3>
        ${textBlock(task.key)}`
    }
    <div class="pair">${replies('Before', flip, ...before)}${replies('After', flip, ...after)}</div>
  </details>`;
}

function replies(title: string, { task_id: task }: Flip, { id, report, texts }: PackSide, model: string): Html {
  const blocks = report.detail[model]!.map(({ task_id, distance, answer }, index) => {
    if (task_id !== task) return null;
    const reply = texts?.replies[model]?.[index];
    return [
      html`<p class="lead">
        ${distance === null ? 'unsure' : distance === 0 ? 'right' : 'wrong'} · read as ${answer ?? 'no answer'}
      </p>`,
      reply && textBlock(reply),
    ];
  });
  return html`<div>
    <h3><a href="${linkTo(id)}#${new URLSearchParams({ task, model }).toString()}">${title}</a></h3>
    ${blocks.filter(Boolean)}
  </div>`;
}
