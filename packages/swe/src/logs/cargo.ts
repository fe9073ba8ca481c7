import { type LogFormat, PRINTED_LINE_START, type TestResult, linesBetween } from './log-format.ts';

/** Such as `Running tests/parse.rs (target/debug/deps/parse-0123456789abcdef)`. */
const PROGRAM = /^\s*Running .*\/(\w+)-[0-9a-f]{16}\)?$/;
const RESULT = /^test (\S+)(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b/;
const STATUSES: Record<string, string> = { ok: 'PASSED', FAILED: 'FAILED', ignored: 'SKIPPED' };
/** A program that crashes reports no failed test. */
const CRASH = /^error: test failed/;

export const cargo: LogFormat = {
  parse: parseCargo,
  explain: explainCargo,
  onRepeatedTest: 'failure-wins',
  needsMarkers: false,
  forgedSuccess: new RegExp(String.raw`${PRINTED_LINE_START}test \S+ \.\.\. ok`),
};

/** `cargo test`, without doctests. A test is known as `program::module::name`, where the program is a crate or a test file. */
function* parseCargo(log: string): Generator<TestResult> {
  let program = '';
  let hasFailed = false;
  for (const line of log.split('\n')) {
    const started = PROGRAM.exec(line)?.[1];
    if (started) [program, hasFailed] = [started, false];
    const [, name, outcome] = RESULT.exec(line) ?? [];
    if (outcome) yield [`${program}::${name}`, STATUSES[outcome]!];
    hasFailed ||= outcome === 'FAILED';
    if (CRASH.test(line) && !hasFailed) yield [program, 'ERROR'];
  }
}

function explainCargo(log: string, id: string): string[] {
  const heading = `---- ${id.slice(id.indexOf('::') + 2)} stdout ----`;
  const lines = linesBetween(
    log,
    (line) => line === heading,
    (line) => /^(---- |failures:|note: run with)/.test(line),
  );
  return lines.filter((line) => !/^thread .* panicked at \S+:$/.test(line));
}
