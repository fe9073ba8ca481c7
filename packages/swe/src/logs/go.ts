import type { LogFormat, TestResult } from './log-format.ts';

/** It need not start its line, as a test's own output may lack a final newline. */
const RESULT = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/;
/** What `t.Log` prints, which may quote a result. */
const LOGGED = /^\s+\S+\.go:\d+: /;
const PACKAGE_END = /^(ok|FAIL) *\t(\S+)/;
/** Says which test prints the lines that follow. */
const HEADING = /^=== (?:RUN|CONT|NAME) +(\S+)/;
const STATUSES: Record<string, string> = { PASS: 'PASSED', FAIL: 'FAILED', SKIP: 'SKIPPED' };

export const go: LogFormat = {
  parse: parseGo,
  explain: explainGo,
  onRepeatedTest: 'failure-wins',
  needsMarkers: false,
  forgedSuccess: /--- PASS: /,
};

/** `go test -v`. A test is known as `package::name`. A package that does not compile, or crashes, fails by its own name. */
function* parseGo(log: string): Generator<TestResult> {
  let results: TestResult[] = [];
  for (const line of log.split('\n')) {
    const [, outcome, name] = RESULT.exec(line) ?? [];
    if (outcome && !LOGGED.test(line)) results.push([name!, STATUSES[outcome]!]);
    const [, ending, packageName] = PACKAGE_END.exec(line) ?? [];
    if (!ending) continue;
    for (const [test, status] of results) yield [`${packageName}::${test}`, status];
    if (ending === 'FAIL' && !results.some(([, status]) => status === 'FAILED')) yield [packageName!, 'ERROR'];
    results = [];
  }
}

function explainGo(log: string, id: string): string[] {
  const name = id.slice(id.indexOf('::') + 2);
  const said: string[] = [];
  let current = '';
  for (const line of log.split('\n')) {
    current = HEADING.exec(line)?.[1] ?? (PACKAGE_END.test(line) ? '' : current);
    const isOfTest = current === name || current.startsWith(`${name}/`);
    if (isOfTest && /^( {4}|panic: )/.test(line) && !RESULT.test(line)) said.push(line.replace(/\S+\.go:\d+: /, ''));
  }
  return said;
}
