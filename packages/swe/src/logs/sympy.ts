import { type TestResult, wordsOf } from './status.ts';

const ENDINGS = new Map([
  ['ok', 'PASSED'],
  ['F', 'FAILED'],
  ['E', 'ERROR'],
]);

/** `test_name ok`, `test_name F` or `test_name E`. */
export function* parseSympy(log: string): Generator<TestResult> {
  const lines = log.split('\n');
  for (const line of lines) {
    // Meant for a failure's heading, `___ file.py:test_name ___`, but officially any such line counts.
    const inner = line.slice(line.indexOf(' ') + 1, Math.max(0, line.lastIndexOf(' ')));
    if (inner.includes('.py:')) yield [inner, 'FAILED'];
  }
  for (const line of lines.map((padded) => padded.trim())) {
    const status = ENDINGS.get(line.slice(line.lastIndexOf(' ') + 1));
    if (status && line.startsWith('test_')) yield [wordsOf(line)[0]!, status];
  }
}
