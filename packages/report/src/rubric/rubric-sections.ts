import type { Rubric, Section } from '@swarph/swe';
import { type Blocks, paragraph } from '../blocks/blocks.ts';
import { toMarkdown } from '../blocks/to-markdown.ts';
import { resultTable } from '../solving/comparison.ts';
import { hybridTable } from './hybrid-table.ts';
import { configurationTable, regradeSummary, regradeTable } from './regrade-table.ts';
import { recommendationTable, runTable, scoreTable } from './score-tables.ts';

/** The generated parts of RUBRIC.md. */
export function rubricSections(rubric: Rubric): Section[] {
  const { scores, levels_not_run: notRun, recommendations, hybrids, runs, others, regrades } = rubric;
  const part = (name: string, title: string, ...blocks: Blocks[]): Section => ({
    name,
    title,
    markdown: toMarkdown(blocks),
  });
  const summaries = regrades.map((regrade) => [
    paragraph(regradeSummary(regrade)),
    configurationTable(regrade.configurations),
  ]);
  return [
    part('scores', 'Scores', scoreTable(scores), notRun.length > 0 && paragraph(`Not run: ${notRun.join(', ')}.`)),
    part('recommended', 'Recommended', recommendationTable(recommendations)),
    part('hybrid', 'Hybrid beside solo', hybridTable(hybrids)),
    part('others', 'Other results', resultTable(others)),
    part('runs', 'Runs', runTable(runs)),
    part('regrade-summary', "OpenSwarm's predictions, by configuration", summaries),
    part('regrade', "OpenSwarm's predictions, regraded", regrades.map(describeRegrade)),
  ];
}

function describeRegrade(regrade: Rubric['regrades'][number]): Blocks {
  const { file, started_at: startedAt, swarph_version: version, sandbox } = regrade;
  const source = `From ${file}: swarph ${version}, ${startedAt.slice(0, 10)}, sandbox ${sandbox}.`;
  return [paragraph(`${regradeSummary(regrade)} ${source}`), regradeTable(regrade)];
}
