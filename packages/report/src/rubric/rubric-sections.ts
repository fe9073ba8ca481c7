import type { Rubric, Section } from '@swarph/swe';
import { markdownTable, markdownText } from '../ci/markdown.ts';
import { resultTable } from '../solving/comparison.ts';
import { hybridTable } from './hybrid-table.ts';
import { configurationTable, regradeSummary, regradeTable } from './regrade-table.ts';
import { recommendationTable, runTable, scoreTable } from './score-tables.ts';
import type { Table } from './table.ts';

/** The generated parts of RUBRIC.md. */
export function rubricSections(rubric: Rubric): Section[] {
  const { scores, levels_not_run: notRun, recommendations, hybrids, runs, others, regrades } = rubric;
  const levels = [
    ...(scores.length > 0 ? [markdownOf(scoreTable(scores))] : []),
    ...(notRun.length > 0 ? [`Not run: ${notRun.join(', ')}.`] : []),
  ];
  return [
    { name: 'scores', title: 'Scores', markdown: levels.join('\n\n') },
    {
      name: 'recommended',
      title: 'Recommended',
      markdown: markdownOf(recommendationTable(recommendations)),
    },
    {
      name: 'hybrid',
      title: 'Hybrid beside solo',
      markdown: markdownOf(hybridTable(hybrids)),
    },
    { name: 'others', title: 'Other results', markdown: markdownOf(resultTable(others)) },
    { name: 'runs', title: 'Runs', markdown: markdownOf(runTable(runs)) },
    {
      name: 'regrade-summary',
      title: "OpenSwarm's predictions, by configuration",
      markdown: regrades
        .flatMap((regrade) => [
          markdownText(regradeSummary(regrade)),
          markdownOf(configurationTable(regrade.configurations)),
        ])
        .join('\n\n'),
    },
    {
      name: 'regrade',
      title: "OpenSwarm's predictions, regraded",
      markdown: regrades.map(regradeMarkdown).join('\n\n'),
    },
  ];
}

function regradeMarkdown(regrade: Rubric['regrades'][number]): string {
  const { file, started_at: startedAt, swarph_version: version, sandbox } = regrade;
  const source = `From ${file}: swarph ${version}, ${startedAt.slice(0, 10)}, sandbox ${sandbox}.`;
  return `${markdownText(`${regradeSummary(regrade)} ${source}`)}\n\n${markdownOf(regradeTable(regrade))}`;
}

/** Empty for a table with only its header. */
function markdownOf({ rows, align }: Table): string {
  const escaped = rows.map((cells) => cells.map(markdownText));
  return rows.length > 1 ? markdownTable(escaped, align) : '';
}
