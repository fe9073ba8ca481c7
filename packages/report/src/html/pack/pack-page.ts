import { type Finding, counted, shorten } from '@swarph/base';
import type { RunReport, RunTexts } from '@swarph/bench';
import { type Blocks, facts, findings, markup, section, sideBySide, toned } from '../../blocks/blocks.ts';
import { toHtml } from '../../blocks/to-html.ts';
import { taskOfFinding } from '../../text/audit.ts';
import { withExactFigures } from '../../text/exact-figures.ts';
import { describeProblems, describeRun } from '../../text/run.ts';
import type { Page } from '../document.ts';
import type { Content } from '../markup.ts';
import { settingsText } from '../parts.ts';
import { confusionSection } from './confusion.ts';
import { costSection } from './cost.ts';
import { taggedModels } from './models.ts';
import { leadingScoreOf, rankingSection } from './ranking.ts';
import { summaryTiles } from './summary.ts';
import { taskDataOf, taskSection } from './tasks.ts';

const FIRST_FINDINGS = 10;

/** The terminal's report, with charts and every task. `status` stands under the heading, for a run that has not ended. */
export function packPage(
  stored: RunReport,
  texts: RunTexts | null,
  status?: Content,
  isRunning: boolean = false,
): Page {
  const report = withExactFigures(stored);
  const { title, source, board, breakdowns, decision, notes, ...rest } = describeRun(report);
  const models = taggedModels(report);
  const tasks = taskDataOf(report, models, texts, isRunning);
  const badges = [
    report.recorded !== null &&
      toned('warn', report.costs ? 'With recorded replies' : 'Recorded replies: no model was called'),
    !report.ok && toned('bad', models.every(({ complete }) => complete) ? 'No result' : 'Incomplete'),
  ];
  const description = texts?.description ?? '';
  const lead = [
    typeof description === 'string' ? description : `${description.start}…`,
    description && ' ',
    title.lead,
  ];
  const blocks = [
    { ...title, lead, badges },
    markup(status),
    describeProblems(report),
    summaryTiles(report),
    section('Decision', decision),
    sideBySide(rankingSection(report), costSection(models, leadingScoreOf(report))),
    section('Figures', board, notes),
    breakdowns,
    confusionSection(models, tasks),
    Object.values(rest),
    // An audit's own report has its findings.
    !report.audit && findingSections(texts?.findings ?? []),
    taskSection(models, tasks, texts),
    section('About this run', source, aboutFacts(report)),
  ];
  return { title: report.theme, body: toHtml(blocks), skipTo: 'Tasks', script: 'task-table.js' };
}

/** What the gates say of the pack itself, since a score is only as good as its keys. */
function findingSections(all: readonly Finding[]): Blocks {
  const isOfKey = ({ rule }: Finding): boolean => rule === 'discrimination/suspect-key';
  const sectionOf = (title: string, advice: string, some: readonly Finding[]): Blocks =>
    some.length > 0 &&
    section(
      { title, lead: `${counted(some.length, 'finding')}. ${advice}` },
      findings(
        some.map((finding) => ({ ...finding, message: shorten(finding.message, 500) })),
        { placeOf: taskOfFinding, most: FIRST_FINDINGS },
      ),
    );
  return [
    sectionOf(
      'Keys to review',
      'The models agree on another answer. The strongest evidence comes first.',
      all.filter(isOfKey),
    ),
    sectionOf(
      'Defects in the pack',
      'swarph bench validate says how to fix them.',
      all.filter((finding) => !isOfKey(finding)),
    ),
  ];
}

function aboutFacts({ pack, settings, swarph_version, engine_version }: RunReport): Blocks {
  return facts([
    ['Pack', pack.file],
    ['Pack version', pack.version],
    ['Pack hash', pack.hash],
    ['Settings', settingsText(settings)],
    ['Scored by', `swarph ${swarph_version}, engine ${engine_version}`],
  ]);
}
