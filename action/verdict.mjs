import { spentSoFar } from './budget.mjs';
import { setOutput } from './runner.mjs';

/** Worst first, as for every swarph command. */
const EXIT_CODES = new Map([
  ['rejected', 1],
  ['not-run', 2],
  ['passed', 0],
  ['skipped', 0],
]);

// A step that never started, or that crashed, has left no outcome.
const packs = process.env.PACKS_OUTCOME || 'not-run';
const run = process.env.RUN_OUTCOME || 'not-run';
const review = process.env.REVIEW_OUTCOME || 'not-run';
const outcome = [...EXIT_CODES.keys()].find((known) => [packs, run, review].includes(known)) ?? 'not-run';

setOutput('outcome', outcome);
setOutput('packs-outcome', packs);
setOutput('run-outcome', run);
setOutput('spent-usd', Number.isNaN(spentSoFar()) ? 'unknown' : Number(spentSoFar().toFixed(6)));
setOutput('review-outcome', review);
console.log(`swarph: ${outcome} (packs: ${packs}, run: ${run}, review: ${review})`);
process.exitCode = EXIT_CODES.get(outcome);
