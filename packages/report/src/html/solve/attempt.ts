import { stripVTControlCharacters } from 'node:util';
import { counted } from '@swarph/base';
import type { Attempt } from '@swarph/swe';
import { type Blocks, facts, link, list, notice, paragraph, preformatted, section } from '../../blocks/blocks.ts';
import { describeFindings, otherFlagsOf } from '../../repository/gates.ts';
import { howToDecide } from '../../repository/swarm.ts';
import { anchorOfAttempt, isRejected, outcomeOf, verificationText } from '../../solving/solve.ts';
import { costText } from '../../text/figures.ts';
import { cutTo } from '../long-text.ts';
import { anchorOf } from '../parts.ts';
import { LONGEST_TEXT, type RunFiles, describeTrajectory } from './trajectory.ts';

const FIRST_TESTS = { most: 20 };

/** `room` is in characters: half for the trajectories, and half for the other texts. */
export function describeAttempt(attempt: Attempt, files: RunFiles, room: number): Blocks {
  const { instance_id: id, outcome, error, diagnoses, test_output: output, trajectories, findings } = attempt;
  const limit = Math.min(LONGEST_TEXT, room / 2 / (diagnoses.length + 2));
  const textPart = (title: string, text: string, language?: 'diff'): Blocks =>
    text !== '' && section({ title, display: 'open' }, preformatted(cutTo(limit, text), language));
  const lead = [attempt.configuration, ' · ', link(`#${anchorOf('Instances')}`, 'Back to the grid')];
  const isDiffLost = isRejected(attempt) && attempt.rejected_patch === undefined;
  return section(
    { title: [id, ' ', outcomeOf(attempt)], lead, id: anchorOfAttempt(attempt), display: 'when-linked' },
    error !== null && notice('bad', outcome === 'error' ? 'No verdict' : 'Why it failed', [error]),
    outcome === 'held' && notice('warn', 'Held for a person to read', [howToDecide(id)]),
    notice('warn', 'Reasons to distrust this patch', attempt.suspect),
    attemptFacts(attempt),
    section('Graded tests that did not pass', list(attempt.failed_tests, FIRST_TESTS)),
    section('Flagged for', list(otherFlagsOf(attempt.critique))),
    section(`Patch gates: ${counted(findings.length, 'finding')}`, describeFindings(findings)),
    diagnoses.map((text, round) => textPart(round === 0 ? 'Diagnosis' : 'Second diagnosis', text)),
    textPart('Diff', attempt.rejected_patch ?? attempt.patch, 'diff'),
    isDiffLost && paragraph('This run was saved without the diff that was rejected.'),
    textPart('Test output', stripVTControlCharacters(output)),
    trajectories.map((file) => describeTrajectory(files, file, room / 2 / trajectories.length)),
  );
}

function attemptFacts(attempt: Attempt): Blocks {
  const { turns, tool_calls: toolCalls, repairs, seconds, critique } = attempt;
  const work = [counted(turns, 'turn'), counted(toolCalls, 'tool call'), counted(repairs, 'repair')];
  const verification = verificationText(attempt);
  return facts([
    ['Graded tests', attempt.outcome === 'resolved' && 'All passed'],
    ['Own verification', verification && `${verification} (this is not the grade)`],
    ['Tests that it ran', attempt.verified_with?.join(', ')],
    ['Critic', critique && `${critique.score} of 100: ${critique.decision}`],
    ['Work', `${work.join(', ')}, ${Math.round(seconds)} s`],
    ['Ending', attempt.ending],
    ['Cost', costText(attempt.cost_usd)],
  ]);
}
