import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder } from '../../../../tooling/src/folder.ts';
import { addPack } from '../add-pack.ts';
import { questionOn } from './critic-prompt.ts';
import { validatePack } from './validate-pack.ts';

const HINTED = 'What is 8 times 9? Think of half a gross.';
const DOUBTFUL = 'What is 21 divided by 7?\nDifficulty: 3';
const STATED = 'What is 6 times 9? The answer is 54.';
const KEYS = { [HINTED]: 72, [DOUBTFUL]: 3, [STATED]: 54 };
const CONTROL_LEAKS = ['starts with', 'es siete', 'forty-two'];

const packOf = (...prompts) => ({
  theme: 'sums',
  system: 'Reply as {"answer": ...}.',
  tasks: prompts.map((prompt, index) => ({ id: `t${index}`, type: 'numeric', expected: KEYS[prompt], prompt })),
});

/** Passes the controls, gives `reply` on a task that holds `cue`, and calls the rest clean. */
function criticSaying(cue, reply, asked = []) {
  const answer = ({ prompt }) => {
    asked.push(prompt);
    const quote = CONTROL_LEAKS.find((words) => prompt.includes(words));
    if (quote) return JSON.stringify({ quote, verdict: 'leak' });
    return JSON.stringify(cue && prompt.includes(cue) ? reply : { quote: '', verdict: 'clean' });
  };
  return { label: 'scripted', answer };
}

const validate = (pack, options) => validatePack(pack, { env: { SWARPH_HOME: folder({}) }, ...options });
const criticsOf = ({ findings }) =>
  findings.filter(({ gate, rule }) => gate === 'leak' || rule === 'schema/critic').map(({ rule }) => rule);

describe('a finding', () => {
  test('of a leak rejects the pack, and is placed on the quote', async () => {
    const criticModel = criticSaying('gross', { quote: 'HALF a gross', verdict: 'leak' });
    const { outcome, findings } = await validate(packOf(HINTED), { criticModel });
    expect(outcome).toBe('rejected');
    expect(findings).toContainEqual(
      expect.objectContaining({
        rule: 'leak/critic',
        task_id: 't0',
        message: expect.stringContaining('"half a gross"'),
      }),
    );
  });

  test.each(['six dozen', '', 'alf a gros'])('that quotes %j is dropped', async (quote) => {
    const report = await validate(packOf(HINTED), { criticModel: criticSaying('gross', { quote, verdict: 'leak' }) });
    expect([report.gates.leak, report.info.join()]).toEqual(['pass', expect.stringContaining('Dropped')]);
  });

  test('that quotes only a key which the scan explained is unsure', async () => {
    const pack = { ...packOf(), tasks: [{ id: 't', type: 'numeric', expected: 60, prompt: 'What is 60 times 1?' }] };
    const criticModel = criticSaying('60 times', { quote: '60', verdict: 'leak' });
    expect(criticsOf(await validate(pack, { criticModel }))).toEqual(['leak/critic-read', 'leak/critic-unsure']);
  });

  test('of a defect warns in the schema gate', async () => {
    const criticModel = criticSaying('gross', { quote: 'a gross', verdict: 'missing' });
    expect(criticsOf(await validate(packOf(HINTED), { criticModel }))).toEqual(['schema/critic', 'leak/critic-read']);
  });

  test('can be waived', async () => {
    const pack = { ...packOf(HINTED), meta: { waive: { 'leak/critic': 'Hints are part of the task.' } } };
    const criticModel = criticSaying('gross', { quote: 'gross', verdict: 'leak' });
    expect((await validate(pack, { criticModel })).gates.leak).toBe('pass');
  });
});

test.each([
  [{ quote: '', verdict: 'clean' }, 'pass', ['leak/critic-cleared', 'leak/critic-read']],
  [{ quote: 'Difficulty: 3', verdict: 'leak' }, 'fail', ['leak/critic', 'leak/critic-read']],
  [{ quote: 'It is 3', verdict: 'leak' }, 'warn', ['leak/unexplained-mention', 'leak/critic-read']],
  ['It looks clean.', 'warn', ['leak/unexplained-mention', 'leak/critic-read', 'leak/critic-unsure']],
])("the reply %j leaves the scan's warning as a %s", async (reply, status, rules) => {
  const report = await validate(packOf(DOUBTFUL), { criticModel: criticSaying('Difficulty', reply) });
  expect([report.gates.leak, criticsOf(report)]).toEqual([status, rules]);
});

test('an error is never cleared', async () => {
  const report = await validate(packOf(STATED, HINTED), { criticModel: criticSaying() });
  expect([report.gates.leak, criticsOf(report)]).toEqual(['fail', ['leak/stated-answer', 'leak/critic-read']]);
});

test('a critic that fails a control clears nothing, and gives no verdict', async () => {
  const criticModel = { label: 'lenient', answer: () => '{"quote": "", "verdict": "clean"}' };
  const report = await validate(packOf(DOUBTFUL), { criticModel });
  expect([report.outcome, criticsOf(report)]).toEqual(['not-run', ['leak/unexplained-mention', 'leak/not-run']]);
  expect(report.errors.join()).toContain('failed 3 of 5 controls');
});

test('offline, the critic is not asked', async () => {
  const asked = [];
  const report = await validate(packOf(DOUBTFUL), { criticModel: criticSaying('', '', asked), offline: true });
  expect([asked, report.gates.leak]).toEqual([[], 'warn']);
});

describe('recorded readings', () => {
  async function record(pack) {
    const criticLedger = join(folder({}), 'critic.jsonl');
    await validate(pack, { criticModel: criticSaying(), criticLedger });
    return criticLedger;
  }

  test('are installed with the pack, and replayed from beside it', async () => {
    const [criticLedger, packsDir] = [await record(packOf(DOUBTFUL)), folder({})];
    const { written } = await addPack(packOf(DOUBTFUL), { criticLedger, packsDir });
    expect(existsSync(join(packsDir, 'replies', 'sums.critic.jsonl'))).toBe(true);
    expect(criticsOf(await validate(written[0]))).toEqual(['leak/critic-cleared', 'leak/critic-read']);
  });

  test('say nothing of a task that came later', async () => {
    const criticLedger = await record(packOf(DOUBTFUL));
    const { findings } = await validate(packOf(DOUBTFUL, HINTED), { criticLedger });
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'leak/critic-unsure', task_ids: ['t1'] }));
  });

  test('do not count without their controls', async () => {
    const lines = readFileSync(await record(packOf(DOUBTFUL)), 'utf8').split('\n');
    const cwd = folder({ 'c.jsonl': lines.filter((line) => !line.includes('"control: ')).join('\n') });
    expect((await validate(packOf(DOUBTFUL), { criticLedger: join(cwd, 'c.jsonl') })).gates.leak).toBe('not-run');
  });
});

test.each([
  ['has "system" and no calibration', packOf(HINTED), true],
  ['has no "system"', { ...packOf(HINTED), system: undefined }, false],
  ['leaks', packOf(STATED), false],
])('the reminder to calibrate, for a pack that %s', async (_, pack, isGiven) => {
  expect((await validate(pack)).info.join().includes('Calibrate')).toBe(isGiven);
});

describe('what is not read', () => {
  const checks = { id: 'c', type: 'checks', prompt: 'Can I send it back?', expected: [{ contains: '30 days' }] };

  test('gets no pass, and no call to the critic', async () => {
    const asked = [];
    const report = await validate({ ...packOf(), tasks: [checks] }, { criticModel: criticSaying('', {}, asked) });
    expect([report.outcome, report.gates.leak, asked]).toEqual(['passed', 'skipped', []]);
  });

  test('is counted beside a pass', async () => {
    const pack = packOf(HINTED);
    const { gates, info } = await validate({ ...pack, tasks: [...pack.tasks, checks] });
    expect([gates.leak, info.join()]).toEqual(['pass', expect.stringContaining('Not read for leaks: 1 of 2 tasks')]);
  });

  test('is not taken for missing', () => {
    const task = { ...packOf(HINTED).tasks[0], images: ['chart.png'] };
    expect(questionOn({ task }).prompt).toContain('also gets 1 image');
  });
});
