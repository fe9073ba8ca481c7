import { counted, sum } from '@swarph/base';
import type { RunReport, RunTexts } from '@swarph/bench';
import { auditSections } from '../../text/audit.ts';
import { costText } from '../../text/figures.ts';
import { coverageNotes, decisionNotes, measureOf } from '../../text/measures.ts';
import { addressOf } from '../browser/task-data.ts';
import type { Page } from '../document.ts';
import { type Content, type Html, html } from '../markup.ts';
import { badge, bullets, facts, heading, notice, section, settingsText, table } from '../parts.ts';
import { classSection } from './classes.ts';
import { confusionSection } from './confusion.ts';
import { costSection } from './cost.ts';
import { differenceSection } from './differences.ts';
import { findingSections } from './findings.ts';
import { taggedModels } from './models.ts';
import { figureSection, leadingScoreOf, rankingSection } from './ranking.ts';
import { summaryTiles } from './summary.ts';
import { taskSection } from './tasks.ts';

const MOST_AUDIT_ROWS = 100;
const INCOMPLETE = 'Not every call ran. An incomplete model is neither ranked nor compared.';

/** `status` stands under the heading, for a run that has not ended. */
export function packPage(
  report: RunReport,
  texts: RunTexts | null,
  status?: Content,
  isRunning: boolean = false,
): Page {
  const models = taggedModels(report);
  const isAnyIncomplete = models.some(({ complete }) => !complete);
  const body = [
    packHeading(report, texts),
    status,
    notice('bad', isAnyIncomplete ? INCOMPLETE : 'The run has no result.', report.errors),
    notice('warn', 'Warnings', [...report.warnings, ...coverageNotes(report)]),
    notice('good', 'Decision', decisionNotes(report)),
    summaryTiles(report, models),
    html`<div class="pair">${rankingSection(report, models)}${costSection(models, leadingScoreOf(report))}</div>`,
    figureSection(report, models),
    classSection(models, measureOf(report)),
    texts && confusionSection(models, texts.tasks),
    differenceSection(report, models),
    auditParts(report),
    findingSections(texts?.findings),
    taskSection(report, models, texts, isRunning),
    aboutSection(report),
  ];
  return { title: report.theme, body, skipTo: 'Tasks', script: 'task-table.js' };
}

function packHeading(
  { theme, tasks_total, board, settings, recorded, costs, ok }: RunReport,
  texts: RunTexts | null,
): Html {
  const repeats = Number(settings.repeats);
  const badges = [
    badge('plain', counted(tasks_total, 'task')),
    badge('plain', counted(board.length, 'model')),
    repeats > 1 && badge('plain', counted(repeats, 'repeat')),
    recorded !== null && badge('warn', costs ? 'With recorded replies' : 'Recorded replies: no model was called'),
    !ok && badge('bad', board.every(({ complete }) => complete) ? 'No result' : 'Incomplete'),
  ];
  const description = texts?.description ?? '';
  return heading(theme, badges, typeof description === 'string' ? description : `${description.start}…`);
}

/** The page has its own sections for findings. */
function auditParts(report: RunReport): Content {
  const sections = auditSections(
    { ...report, audit: report.audit && { ...report.audit, findings: [] } },
    MOST_AUDIT_ROWS,
  );
  return sections.map(({ title, lead, rows: [header = [], ...rows] }) => {
    const columns = header.map((name, index) => ({
      title: name,
      kind: 'text' as const,
      cell: (row: string[]) =>
        name === 'task' ? html`<a href="${addressOf({ task: row[index] })}">${row[index]}</a>` : row[index],
    }));
    return section(title, lead, table(title, columns, rows));
  });
}

function aboutSection(report: RunReport): Html {
  const { pack, recorded, costs, waivers } = report;
  const cached = costs && counted(sum(costs.rows.map(({ actual }) => actual.cached)), 'cached reply', 'cached replies');
  return section(
    'About this run',
    null,
    facts([
      ['Pack', pack.file],
      ['Pack version', pack.version],
      ['Pack hash', pack.hash],
      ['Replies', recorded === null ? 'From live models' : `Recorded in ${recorded}`],
      ['Settings', settingsText(report.settings)],
      ['Spent by this run', costs && `${costText(costs.actual_usd)}, with ${cached}`],
      ['Waivers', waivers.length > 0 && bullets(waivers)],
      ['Scored by', `swarph ${report.swarph_version}, engine ${report.engine_version}`],
    ]),
  );
}
