import { describeCause } from '@swarph/runs';
import type { Finding, GateStatus } from '@swarph/base';
import { type PatchFile, parsePatchFiles } from '@swarph/workspace';
import { type Critique, STATIC_GATES, critique, passesBefore, runStaticGates } from '@swarph/agent';
import { statusesOf } from '../reports.ts';
import { verifyCommandFor } from '../context.ts';
import { areasOf } from './areas.ts';
import { type ReadArea, readAreas } from './read-areas.ts';
import { type ReviewContext, verifyState } from './review-context.ts';

/** The review of one state. */
export interface Assessment {
  files: string[];
  /** Those among them that the base does not have. */
  added: string[];
  /** The change, as it may be kept and shown. */
  shownDiff: string;
  gates: Record<string, GateStatus>;
  findings: Finding[];
  areas: ReadArea[];
  /** What did not run. Unless the rest is enough to reject, there is then no critique. */
  errors: string[];
  critique: Critique | null;
}

const STATUS_OF = { reject: 'fail', revise: 'warn', approve: 'pass' } as const;

export async function assess(review: ReviewContext, state: string): Promise<Assessment> {
  const { context, states, base, isWholeTree } = review;
  const hasModel = context.run.models.length > 0;
  const diff = await states.diff(isWholeTree ? await states.emptyState() : base, state);
  const changed = parsePatchFiles(diff);
  const files = changed.map(({ path }) => path);
  const added = changed.filter(({ status }) => status === 'added').map(({ path }) => path);
  const gates: Assessment['gates'] = Object.fromEntries(
    [...STATIC_GATES, 'runtime', 'model'].map((gate) => [gate, 'skipped']),
  );
  if (files.length === 0)
    return { files, added, shownDiff: '', gates, findings: [], areas: [], errors: [], critique: null };

  const findings = await runStaticGates(diff, states.treeOf(state));
  Object.assign(gates, statusesOf(STATIC_GATES, findings));
  const errors = new Set<string>();
  const notRun = (gate: string, cause: string): void => {
    gates[gate] = 'not-run';
    errors.add(cause);
  };

  const { verify } = context.options;
  if (verify !== undefined) {
    try {
      findings.unshift(...(await verifyAgainstBase(review, state, verify)));
      Object.assign(gates, statusesOf(['runtime'], findings));
    } catch (error) {
      notRun('runtime', describeCause(error, context.options.signal));
    }
  }

  let areas: ReadArea[] = [];
  if (hasModel && errors.size === 0) {
    try {
      areas = await readAreas(review, state, areasOf(diff, isWholeTree), findings);
    } catch (error) {
      notRun('model', describeCause(error, context.options.signal));
    }
  } else if (hasModel) {
    gates.model = 'not-run';
  }
  const readings = areas.flatMap(({ reading }) => reading ?? []);
  const [worst] = Object.keys(STATUS_OF).flatMap((wanted) => readings.filter(({ decision }) => decision === wanted));
  if (worst) gates.model = STATUS_OF[worst.decision];
  for (const { error } of areas) if (error !== undefined) notRun('model', error);
  findings.push(...readings.flatMap((reading) => reading.findings));

  const verdict = critique({ findings, reading: worst });
  const isSettled = errors.size === 0 || verdict.decision === 'reject';
  const shownDiff = isWholeTree ? '' : withoutCredentials(changed, findings);
  return { files, added, shownDiff, gates, findings, areas, errors: [...errors], critique: isSettled ? verdict : null };
}

/** A credential may span lines that no finding names, so its whole file is left out. */
function withoutCredentials(changed: readonly PatchFile[], findings: readonly Finding[]): string {
  const withheld = new Set(findings.filter(({ rule }) => rule === 'config/secret').map(({ file }) => file));
  const note = '(not kept, as this file may hold a credential)';
  return changed.map(({ path, text }) => (withheld.has(path) ? `${text.split('\n', 1)[0]}\n${note}\n` : text)).join('');
}

/** A failure that the base has too still rejects, since it may hide a new one. The finding says so. */
async function verifyAgainstBase(review: ReviewContext, state: string, command: string): Promise<Finding[]> {
  const { context, base } = review;
  const { findings } = await verifyState(review, state, command);
  if (!findings.some(({ rule }) => rule === 'runtime/failed')) return findings;
  if (await passesBefore(() => context.open({ commit: base }), verifyCommandFor(context, command))) return findings;
  return findings.map((finding) => ({
    ...finding,
    message: finding.message.replace(/$/m, ' It fails without the change too.'),
  }));
}
