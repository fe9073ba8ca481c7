import { type LogFormat, PRINTED_LINE_START, type TestResult, linesBetween } from './log-format.ts';

const TEST_POINT = /^(not )?ok(?: +(\d+))?(?: +-)?( .*|)$/s;
const SUBTEST = '# Subtest: ';
/** An escaped character, or the `#` that ends a test's name. */
const ESCAPE_OR_COMMENT = /\\([\\#])|(?<!\S)#.*/g;
const NOT_RUN = /(?<!\S)#\s*(skip|todo)/i;
/** What a YAML block says of the run, and not of the failure. */
const BOOKKEEPING = /^\s*(---|\.\.\.|(duration_ms|location|failureType|code|type|operator|stack):.*)$/;
/** Bounds the length of a nested test's id. */
const MAX_DEPTH = 20;

export const tap: LogFormat = {
  parse: parseTap,
  explain: explainTap,
  onRepeatedTest: 'failure-wins',
  needsMarkers: false,
  forgedSuccess: new RegExp(String.raw`${PRINTED_LINE_START}ok(?= (\d|- |%|\$\{|\{|["'\x60] ?\+))`),
};

/** The Test Anything Protocol. A nested test is known both by its name and as `outer > inner`. */
function* parseTap(log: string): Generator<TestResult> {
  let suites: { indent: number; name: string }[] = [];
  for (const { indent, text } of linesOutsideYaml(log)) {
    const [, not, number, description] = TEST_POINT.exec(text) ?? [];
    if (description === undefined && !text.startsWith(SUBTEST)) continue;
    suites = suites.filter((suite) => suite.indent < indent);
    if (description === undefined) {
      if (suites.length < MAX_DEPTH) suites.push({ indent, name: nameIn(text.slice(SUBTEST.length)) });
      continue;
    }
    const name = nameIn(description) || number;
    if (!name) continue;
    const status = NOT_RUN.test(description) ? 'SKIPPED' : not ? 'FAILED' : 'PASSED';
    yield [name, status];
    if (suites.length > 0) yield [[...suites.map((suite) => suite.name), name].join(' > '), status];
  }
}

function explainTap(log: string, id: string): string[] {
  const opens = (line: string): boolean => {
    const [, not, , description = ''] = TEST_POINT.exec(line.trim()) ?? [];
    return not !== undefined && (id === nameIn(description) || id.endsWith(` > ${nameIn(description)}`));
  };
  const ends = (line: string): boolean => TEST_POINT.test(line.trim()) || /^(# |1\.\.|>{5})|^\s*\.\.\.$/.test(line);
  const lines = linesBetween(log, opens, ends).filter((line) => !BOOKKEEPING.test(line));
  // mocha prints the message, and then the stack, which starts with the message again.
  const repeat = lines.findIndex((line, index) => index > 0 && line.endsWith(`: ${lines[0]!.trim()}`));
  return repeat < 0 ? lines : lines.slice(0, repeat);
}

function nameIn(description: string): string {
  return description.replace(ESCAPE_OR_COMMENT, '$1').trim();
}

/** A test's YAML block quotes error messages, and they may look like results. */
function* linesOutsideYaml(log: string): Generator<{ indent: number; text: string }> {
  let blockIndent: number | undefined;
  for (const line of log.split('\n')) {
    const text = line.trim();
    const indent = line.search(/\S/);
    if (text === '') continue;
    if (blockIndent !== undefined && indent >= blockIndent) {
      if (indent === blockIndent && text === '...') blockIndent = undefined;
      continue;
    }
    blockIndent = text === '---' && indent > 0 ? indent : undefined;
    yield { indent, text };
  }
}
