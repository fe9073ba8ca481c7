import { counted } from '@swarph/base';
import type { SolveReport, SolveSummary } from '@swarph/swe';
import type { Page } from '../document.ts';
import { statementsText } from '../../solving/solve.ts';
import { type Content, type Html, html } from '../markup.ts';
import { badge, facts, heading, notice, section, settingsText } from '../parts.ts';
import { type TrajectoryReader, attemptSection } from './attempt.ts';
import { gridSection } from './grid.ts';
import { rateSection, resultSection, resultsOf } from './results.ts';
import { stageSection } from './stages.ts';

/** All that the page of a run on instances is made from. */
export interface ShownSolve {
  report: SolveReport;
  /** By configuration. */
  summaries: ReadonlyMap<string, SolveSummary>;
  trajectoryOf: TrajectoryReader;
}

/** In characters, shared equally. */
const ROOM_FOR_ATTEMPTS = 20_000_000;

/** `status` stands under the heading, for a run that has not ended. */
export function solvePage(solve: ShownSolve, status?: Content): Page {
  const { report, trajectoryOf } = solve;
  const { attempts } = report;
  const instances = new Set(attempts.map(({ instance_id }) => instance_id)).size;
  const results = resultsOf(report, solve.summaries, instances);
  const room = Math.floor(ROOM_FOR_ATTEMPTS / attempts.length);
  const body = [
    solveHeading(solve, instances),
    status,
    notice('bad', 'Not every attempt got a verdict. One without is neither resolved nor unresolved.', report.errors),
    resultSection(results),
    html`<div class="pair">${rateSection(results)}${stageSection(results)}</div>`,
    gridSection(report),
    attempts.map((attempt) => attemptSection(attempt, { trajectoryOf, room })),
    aboutSection(report),
  ];
  return { title: report.instances, body, skipTo: 'Instances' };
}

function solveHeading({ report, summaries }: ShownSolve, instances: number): Html {
  const { configurations, tests, knowledge, finished, ok } = report;
  const badges = [
    badge('plain', [counted(instances, 'instance'), !finished && ' so far']),
    badge('plain', counted(configurations.length, 'configuration')),
    tests === 'visible' ? badge('warn', 'Visible tests') : badge('plain', 'Hidden tests'),
    knowledge && badge('warn', 'Earlier outcomes recalled'),
    (!finished || !ok) && badge('bad', finished ? 'Incomplete' : 'Not finished'),
  ];
  const [summary] = summaries.values();
  return heading(report.instances, badges, summary?.not_comparable);
}

function aboutSection(report: SolveReport): Html {
  return section(
    'About this run',
    null,
    facts([
      ['Started', report.started_at],
      ['Sandbox', report.sandbox],
      ['Statements', statementsText(report.attempts)],
      ['Settings', settingsText(report.settings)],
      ['Run by', `swarph ${report.swarph_version}`],
    ]),
  );
}
