import { describe, expect, test } from 'vitest';
import { FIRST_BATCH } from './fixtures/first-batch.ts';
import { packOf } from './fixtures/case.ts';
import { scanLeaks } from './fixtures/scan-leaks.ts';

const LEAKING = 'What is 3.5 times 8? The answer is 28.';
const withMeta = (meta, packMeta) => {
  const pack = packOf(28, LEAKING);
  return { ...pack, meta: packMeta, tasks: [{ ...pack.tasks[0], meta }] };
};
const packOfTasks = (count, taskAt) => ({
  theme: 'many',
  tasks: Array.from({ length: count }, (_, index) => ({ id: `t${index}`, ...taskAt(index) })),
});

describe('a finding', () => {
  test('shows the passage, and says how to waive it', () => {
    expect(scanLeaks(packOf(28, LEAKING))).toEqual([
      {
        rule: 'leak/stated-answer',
        severity: 'error',
        task_id: 'case-1',
        message: `The prompt states the answer: "${LEAKING}"`,
        advice: expect.stringContaining('meta.allow_leak'),
        path: ['tasks', 0, 'prompt'],
        offset: LEAKING.indexOf('28'),
      },
    ]);
  });

  test('points into the original prompt, whatever folding adds or drops', () => {
    const prompt = '😀 İ ﬁ\u200b\u200b ß…\r\nWhat is 3.5 times 8?\r\nThe answer is ２\u200b８.';
    expect(scanLeaks(packOf(28, prompt))).toMatchObject([{ offset: prompt.indexOf('２') }]);
  });

  test.each(['"What is 3.5 times 8?" → ２８', 'case-1: ２８', 'The answer is ２８.'])(
    'points into system: %s',
    (key) => {
      const system = `😀 ﬁ\u200b Straße.\r\n${key}`;
      expect(scanLeaks(packOf(28, 'What is 3.5 times 8?', { system }))).toMatchObject([
        { severity: 'error', task_id: 'case-1', path: ['system'], offset: system.indexOf('２') },
      ]);
    },
  );

  test('is the same with CRLF line ends', () => {
    const rules = (pack) => scanLeaks(pack).map(({ rule, severity }) => [rule, severity]);
    for (const { pack } of FIRST_BATCH) {
      expect(rules(JSON.parse(JSON.stringify(pack).replaceAll('\\n', '\\r\\n')))).toEqual(rules(pack));
    }
  });
});

describe('a waiver', () => {
  test('is listed with its reason', () => {
    expect(scanLeaks(withMeta({ allow_leak: 'a control item' }))).toMatchObject([
      { rule: 'leak/waived', severity: 'info', task_id: 'case-1', message: expect.stringContaining('a control item') },
    ]);
  });

  test('of context may be on the task or on the pack', () => {
    const waiver = { answer_in_context: true };
    expect(scanLeaks(withMeta(waiver))).toMatchObject([{ path: ['tasks', 0, 'meta', 'answer_in_context'] }]);
    expect(scanLeaks(withMeta(undefined, waiver))).toMatchObject([{ path: ['meta', 'answer_in_context'] }]);
  });

  test('needs a reason, and a task may opt out of that of its pack', () => {
    expect(scanLeaks(withMeta({ allow_leak: ' ' }))).toMatchObject([{ severity: 'error' }]);
    const optedOut = withMeta({ answer_in_context: false }, { answer_in_context: true });
    expect(scanLeaks(optedOut)).toMatchObject([{ severity: 'error' }, { rule: 'leak/waived' }]);
  });
});

describe('chance', () => {
  const alwaysFirst = (n) => ({ type: 'categorical', expected: 'A', prompt: `Which is less?\nA. ${n}1\nB. ${n}2` });

  test.each([
    [5, []],
    [12, ['warning']],
    [20, ['error']],
  ])('a key that is first of two in all %i tasks gives %j', (count, severities) => {
    expect(scanLeaks(packOfTasks(count, alwaysFirst)).map(({ severity }) => severity)).toEqual(severities);
  });

  test('a common label in a fixed list is no pattern', () => {
    const task = (n) => ({
      type: 'categorical',
      expected: n % 50 ? 'Yes' : 'No',
      prompt: `Is ${n} fine?\n- Yes\n- No`,
    });
    expect(scanLeaks(packOfTasks(200, task))).toEqual([]);
  });

  test('one sorted list of three in six is only a warning', () => {
    const task = (n) => ({
      type: 'ranking',
      expected: [n, n + 1, n + 2],
      prompt: `Sort: ${n % 6 ? [n + 1, n, n + 2].join(', ') : [n, n + 1, n + 2].join(', ')}`,
    });
    expect(scanLeaks(packOfTasks(12, task)).map(({ severity }) => severity)).toEqual(['warning', 'warning']);
  });
});

test.each(['', ' ', '?', '\n', '\u200b', '\ud800', '"', '5', '(a) (b)', 'constructor'])(
  '%j is scanned as any text is',
  (odd) => {
    for (const key of [5, odd || 'x', [odd, 'b', 'c']]) {
      const findings = scanLeaks(packOf(key, odd, { system: odd, id: odd, siblings: [[key, `${odd} ${odd}`]] }));
      expect(findings.filter(({ offset }) => !(offset >= 0))).toEqual([]);
    }
  },
);

test('a leak is found at the end of a long prompt that is full of its answer', () => {
  const prompt = `${'Crate 7 holds 5 jars. '.repeat(3000)}How many jars does a crate hold? The answer is 5.`;
  expect(scanLeaks(packOf(5, prompt))).toMatchObject([{ severity: 'error', offset: prompt.length - 2 }]);
});
