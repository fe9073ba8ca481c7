import { counted, groupBy, sumIfKnown, withCommas } from '@swarph/base';
import type { Attempt, SolveReport } from '@swarph/swe';
import type { Page } from '../document.ts';
import { type Content, type Html, html } from '../markup.ts';
import { type Column, badge, costText, facts, heading, notice, section, settingsText, table } from '../parts.ts';
import { type TrajectoryReader, attemptSection } from './attempt.ts';
import { gridSection } from './grid.ts';
import { hasVerdict, isResolved, isSuspect } from './outcomes.ts';
import { stageSection } from './stages.ts';

/** In characters, shared equally. */
const ROOM_FOR_ATTEMPTS = 20_000_000;

type Tried = [configuration: string, attempts: Attempt[]];

/** `status` stands under the heading, for a run that has not ended. */
export function solvePage(report: SolveReport, trajectoryOf: TrajectoryReader, status?: Content): Page {
  const { attempts, configurations } = report;
  const byConfiguration = groupBy(attempts, ({ configuration }) => configuration);
  const tried = configurations.map(({ label }): Tried => [label, byConfiguration.get(label) ?? []]);
  const instances = new Set(attempts.map(({ instance_id }) => instance_id)).size;
  const room = Math.floor(ROOM_FOR_ATTEMPTS / attempts.length);
  const body = [
    solveHeading(report, instances),
    status,
    notice('bad', 'Not every attempt got a verdict. One without is neither resolved nor unresolved.', report.errors),
    resultSection(tried, report, instances),
    stageSection(tried),
    gridSection(report),
    attempts.map((attempt, index) => attemptSection(attempt, index, { trajectoryOf, room })),
    aboutSection(report),
  ];
  return { title: report.instances, body };
}

function solveHeading(report: SolveReport, instances: number): Html {
  const { configurations, tests, knowledge, finished, ok } = report;
  const badges = [
    badge('plain', counted(instances, 'instance')),
    badge('plain', counted(configurations.length, 'configuration')),
    tests === 'visible' ? badge('warn', 'Visible tests') : badge('plain', 'Hidden tests'),
    knowledge && badge('warn', 'Earlier outcomes recalled'),
    (!finished || !ok) && badge('bad', finished ? 'Incomplete' : 'Not finished'),
  ];
  const caveat =
    'The graded tests were visible to the models, so these figures are not comparable with the leaderboard’s.';
  return heading(report.instances, badges, tests === 'visible' && caveat);
}

function resultSection(tried: readonly Tried[], { finished, tests }: SolveReport, instances: number): Html {
  const countOf = (title: string, holds: (attempt: Attempt) => boolean): Column<Tried> => ({
    title,
    cell: ([, attempts]) => withCommas(attempts.filter(holds).length),
  });
  // A share of the instances that happened to run would not be comparable with another's.
  const rateOf = ([, attempts]: Tried): Html =>
    finished && instances > 0 && attempts.filter(hasVerdict).length === instances
      ? html`<b>${((100 * attempts.filter(isResolved).length) / instances).toFixed(1)}%</b>`
      : badge('bad', 'incomplete');
  const columns: Column<Tried>[] = [
    { title: 'Configuration', cell: ([label]) => label },
    { title: tests === 'visible' ? 'Rate (visible tests)' : 'Rate', cell: rateOf },
    countOf('Resolved', isResolved),
    countOf('Of those, suspect', isSuspect),
    countOf('Unresolved', (attempt) => hasVerdict(attempt) && !isResolved(attempt)),
    countOf('No verdict', (attempt) => !hasVerdict(attempt)),
    { title: 'Cost', cell: ([, attempts]) => costText(sumIfKnown(attempts.map(({ cost_usd }) => cost_usd))) },
  ];
  const lead = 'One attempt at each instance, so a small gap can be chance. The order is not a ranking.';
  return section('Results', lead, table('Results by configuration', columns, tried));
}

function aboutSection(report: SolveReport): Html {
  return section(
    'About this run',
    null,
    facts([
      ['Started', report.started_at],
      ['Sandbox', report.sandbox],
      ['Settings', settingsText(report.settings)],
      ['Run by', `swarph ${report.swarph_version}`],
    ]),
  );
}
