// Each loads on demand, as the charting library is large.
import type { RunReport, RunTexts } from '@swarph/bench';
import type { ShownSolve } from './solve/shown-solve.ts';
import type { Viewer, ViewerOptions } from './viewer/server.ts';

export type { ShownSolve } from './solve/shown-solve.ts';
export type { RunReaders, SavedRun } from './viewer/saved-run.ts';

/** A pack's run as one self-contained page. Without `texts` it shows no prompts, keys or replies. */
export async function runHtml(report: RunReport, texts: RunTexts | null): Promise<string> {
  const [{ documentOf }, { packPage }] = await Promise.all([import('./document.ts'), import('./pack/pack-page.ts')]);
  return documentOf(packPage(report, texts));
}

/** A run on instances as one self-contained page. */
export async function solveHtml(solve: ShownSolve): Promise<string> {
  const [{ documentOf }, { solvePage }] = await Promise.all([import('./document.ts'), import('./solve/solve-page.ts')]);
  return documentOf(solvePage(solve));
}

export async function startViewer(options: ViewerOptions): Promise<Viewer> {
  const { serve } = await import('./viewer/server.ts');
  return serve(options);
}
