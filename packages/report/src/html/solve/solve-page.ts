import { counted, groupBy, isResolved, listSome } from '@swarph/base';
import type { CostAttribution } from '@swarph/runs';
import type { Attempt, SolveFigures, SolveReport } from '@swarph/swe';
import {
  type Blocks,
  type Text,
  facts,
  faint,
  link,
  notice,
  section,
  sideBySide,
  table,
  title,
  toned,
} from '../../blocks/blocks.ts';
import { howToDecide } from '../../repository/swarm.ts';
import { resultTable } from '../../solving/comparison.ts';
import { anchorOfAttempt, describeSolve, outcomeOf } from '../../solving/solve.ts';
import { type Page, pageOf } from '../document.ts';
import { settingsText } from '../parts.ts';
import { describeAttempt } from './attempt.ts';
import { rateSection, stageSection } from './figures.ts';
import type { RunFiles } from './trajectory.ts';

/** In characters, shared equally. */
const ROOM_FOR_ATTEMPTS = 20_000_000;

/** The terminal's report, with charts and every attempt. `status` stands under the heading while it has not ended. */
export function solvePage(
  figures: SolveFigures,
  costs: CostAttribution | null,
  files: RunFiles,
  status?: Blocks,
): Page {
  const { report, summaries, results } = figures;
  const { attempts, finished } = report;
  const { configurations, source, differences, recommendation } = describeSolve(figures, costs);
  const room = Math.floor(ROOM_FOR_ATTEMPTS / attempts.length);
  // Quick attempts end first, so a share of those that have ended compares with nothing.
  const blocks = [
    title(report.instances, [...summaries.values()][0]?.not_comparable, badgesOf(report)),
    status,
    describeProblems(report),
    finished && section('Results', recommendation, resultTable(results), differences),
    sideBySide(finished && rateSection(results), stageSection(report)),
    gridSection(report),
    attempts.map((attempt) => describeAttempt(attempt, files, room)),
    finished && section('By configuration', configurations),
    section('About this run', source, aboutFacts(report)),
  ];
  return { ...pageOf(report.instances, blocks), skipTo: 'Instances' };
}

function badgesOf({ attempts, configurations, tests, knowledge, finished, ok }: SolveReport): Text[] {
  return [
    finished && counted(new Set(attempts.map(({ instance_id }) => instance_id)).size, 'instance'),
    counted(configurations.length, 'configuration'),
    tests === 'visible' ? toned('warn', 'Visible tests') : 'Hidden tests',
    knowledge && toned('warn', 'Earlier outcomes recalled'),
    finished && !ok && toned('bad', 'Incomplete'),
  ];
}

function describeProblems({ attempts, errors }: SolveReport): Blocks {
  const nameOf = ({ instance_id, configuration }: Attempt): string => `${instance_id} by ${configuration}`;
  const requests = attempts
    .filter(({ outcome }) => outcome === 'held')
    .map((held) => [link(`#${anchorOfAttempt(held)}`, `Read ${nameOf(held)}`), '. ', howToDecide(held.instance_id)]);
  const suspects = attempts.filter((attempt) => isResolved(attempt) && attempt.suspect.length > 0).map(nameOf);
  return [
    notice('warn', 'Held for a person', requests),
    attempts.some(({ outcome }) => outcome === 'error') && notice('bad', 'Not every attempt got a verdict', errors),
    suspects.length > 0 && notice('warn', 'Counted as resolved, but suspect', [listSome(suspects)]),
  ];
}

function gridSection({ attempts, configurations, finished }: SolveReport): Blocks {
  if (attempts.length === 0) return section({ title: 'Instances', lead: 'No attempt has ended.' });
  const labels = configurations.map(({ label }) => label);
  const rows = [...groupBy(attempts, ({ instance_id }) => instance_id)].map(([id, own]) => {
    const { level } = own[0]!;
    const cells = labels.map((label) => {
      const attempt = own.find(({ configuration }) => configuration === label);
      return attempt ? gridCell(attempt) : faint(finished ? 'not tried' : 'no attempt yet');
    });
    // The ladder's ids begin with their level.
    return [[id, level !== null && !id.startsWith(level) && faint(` ${level}`)], ...cells];
  });
  const lead =
    'Open an outcome for its findings, diagnosis, diff, test result and trajectory. ' +
    'The critic scores a patch from 0 to 100; only the tests decide the outcome.';
  const header = ['instance', ...labels.map((text) => ({ text }))];
  return section(
    { title: 'Instances', lead },
    table({ name: 'Outcome by instance and configuration', header, rows, align: 'l' }),
  );
}

function gridCell(attempt: Attempt): Text {
  const { critique, findings } = attempt;
  const remarks = [critique && `critic ${critique.score}`, findings.length > 0 && counted(findings.length, 'finding')];
  const outcome = { ...outcomeOf(attempt), href: `#${anchorOfAttempt(attempt)}` };
  return [outcome, ' ', faint(remarks.filter(Boolean).join(' · '))];
}

function aboutFacts({ started_at, settings, swarph_version }: SolveReport): Blocks {
  return facts([
    ['Started', started_at],
    ['Settings', settingsText(settings)],
    ['Run by', `swarph ${swarph_version}`],
  ]);
}
