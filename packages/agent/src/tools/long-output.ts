// Cuts long output down to what a model, or a reader, needs of it.

/** The start of an output says what ran, and the end says how it went. */
export function keepEnds(text: string, mostCharacters: number): string {
  if (text.length <= mostCharacters) return text;
  const half = Math.floor(mostCharacters / 2);
  const gap = `\n[... ${text.length - 2 * half} characters left out ...]\n`;
  // Through bytes, so that a character cut in half is not sent as a lone surrogate, which servers refuse.
  return Buffer.from(text.slice(0, half) + gap + text.slice(-half)).toString();
}

/** How test runners open the report of a failure, and of a pass. */
const FAILURE_LINE =
  /^\s*(not ok\b|(--- )?FAIL(ED)?\b|ERROR\b|[✖✗×●] |Traceback \(|_{3,} .+ _{3,}$|E {3}|<(failure|error)\b)/;
const PASS_LINE = /^\s*(PASSED \S|ok \d|[✓✔] )/;
/** pytest prints what the passing tests captured, under headings like those of failures. */
const PYTEST_PASSES = /^=+ PASSES =+$/;
const PYTEST_SUMMARY = /^=+ short test summary info =+$/;
const LINES_BEFORE_FAILURE = 3;
/** Tried in turn, so that one long failure does not crowd the others out. */
const LINES_AFTER_FAILURE = [25, 12, 6, 3];
const LAST_LINES = 15;

/** As `keepEnds`, but a test run keeps its failures and its closing summary, wherever the passes put them. */
export function keepFailures(text: string, mostCharacters: number): string {
  if (text.length <= mostCharacters) return text;
  const lines = dropPasses(text.split('\n'));
  const isFailure = lines.map((line) => FAILURE_LINE.test(line.slice(0, 300)));
  // pytest marks every line of one error.
  const starts = [...lines.keys()].filter(
    (index) => isFailure[index] && !(lines[index]!.startsWith('E ') && lines[index - 1]?.startsWith('E ')),
  );
  if (starts.length === 0) return keepEnds(text, mostCharacters);
  let kept = '';
  for (const linesAfter of LINES_AFTER_FAILURE) {
    kept = keepAround(lines, starts, linesAfter);
    if (kept.length <= mostCharacters) break;
  }
  return keepEnds(kept, mostCharacters);
}

function dropPasses(lines: string[]): string[] {
  const start = lines.findIndex((line) => PYTEST_PASSES.test(line));
  const end = start < 0 ? -1 : lines.findLastIndex((line) => PYTEST_SUMMARY.test(line));
  return lines.filter((line, index) => !(index >= start && index < end) && !PASS_LINE.test(line.slice(0, 300)));
}

function keepAround(lines: readonly string[], starts: readonly number[], linesAfter: number): string {
  const isKept = new Uint8Array(lines.length).fill(1, 0, LINES_BEFORE_FAILURE).fill(1, -LAST_LINES);
  for (const start of starts) isKept.fill(1, Math.max(0, start - LINES_BEFORE_FAILURE), start + linesAfter);
  return lines
    .flatMap((line, index) => (isKept[index] ? line : isKept[index - 1] ? '[... lines left out ...]' : []))
    .join('\n');
}
