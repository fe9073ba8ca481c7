import { describeCause } from '@swarph/runs';
import { type Finding, SwarphError } from '@swarph/base';
import type { Workspace } from '@swarph/workspace';
import pLimit from 'p-limit';
import { MOST_READ_CHARACTERS, type ModelReview, UnreadableVerdict, requestReview } from '@swarph/agent';
import { recallNotes, toolContextFor } from '../context.ts';
import type { Area } from './areas.ts';
import { type ReviewContext, revisionOf } from './review-context.ts';

const AREAS_AT_ONCE = 4;
const AUDIT = 'This is an audit of existing code. The diff shows one area of the repository, whole.';

export interface ReadArea extends Area {
  /** One of these two is set. */
  reading?: ModelReview;
  error?: string;
}

/** Where no sandbox can be had, the model still reads the diff, and runs nothing. */
async function openForReading(review: ReviewContext, state: string): Promise<Workspace | undefined> {
  const { context } = review;
  try {
    await context.sandbox();
  } catch (error) {
    if (!(error instanceof SwarphError) || context.options.sandbox !== undefined) throw error;
    context.run.warn('No sandbox is available, so the model saw the diff and could not look around the repository.');
    return undefined;
  }
  return context.open(await revisionOf(review, state), { readOnly: true });
}

export async function readAreas(
  review: ReviewContext,

  state: string,
  areas: readonly Area[],
  findings: readonly Finding[],
): Promise<ReadArea[]> {
  const { context, isWholeTree } = review;
  const workspace = await openForReading(review, state);
  const toolContext = workspace && toolContextFor(context, workspace);

  async function read(area: Area): Promise<ReadArea> {
    const { name, files, diff } = area;
    if (diff.length > MOST_READ_CHARACTERS) context.run.warn(`The middle of ${files[0]} was too long for the prompt.`);
    const own = findings.filter(({ file }) => (file === undefined ? areas.length === 1 : files.includes(file)));
    const agent = context.createAgent(
      ['review', diff, own.map(({ rule, file, line }) => [rule, file, line]), Boolean(toolContext)],
      { subject: name, step: 'review' },
    );
    context.showStatus(`reading ${name}`);
    try {
      const notes = recallNotes(context, files.join(' '));
      return {
        ...area,
        reading: await requestReview(agent, {
          diff,
          findings: own,
          toolContext,
          notes,
          task: isWholeTree ? AUDIT : undefined,
        }),
      };
    } catch (error) {
      if (error instanceof UnreadableVerdict) agent.dropJournal();
      return { ...area, error: describeCause(error, context.options.signal) };
    }
  }

  try {
    return await pLimit(AREAS_AT_ONCE).map(areas, read);
  } finally {
    await workspace?.close();
  }
}
