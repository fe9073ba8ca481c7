import { describe, expect, test, vi } from 'vitest';
import { createJobTrackers } from './job-trackers.ts';

const MOST_SILENT_BEATS = 2;
const step = (id, after = null) => ({ type: 'step', entry: { id, after } });

/** A submitter's trackers with no Redis: reports are handed in, and answers are listed. */
function submitter() {
  const answers = [];
  const trackers = createJobTrackers({
    onWarning() {},
    answer: ({ claim }, answer) => answers.push({ claim, ...answer }),
  });

  function open(id = 'job', rest = {}) {
    const kept = [];
    const journal = { earlier: [], keep: (entry) => kept.push(entry.id) };
    const result = trackers.open({ id, kind: 'test', data: null, journal, ...rest });
    result.catch(() => {});
    return { result, kept };
  }

  /** Gives a function that sends a claim's next report, or one with an earlier serial again. */
  function claim(id, { job = 'job', worker = id } = {}) {
    let sent = 0;
    return (body, serial = ++sent) => {
      const discard = vi.fn();
      trackers.deliver({ report: { ...body, worker, job, claim: id, serial }, discard });
      return discard;
    };
  }

  const beat = (times) => Array.from({ length: times }, () => trackers.beat(MOST_SILENT_BEATS));
  const unattended = () => trackers.unattended().map(({ id }) => id);
  return { open, claim, beat, fallSilent: () => beat(MOST_SILENT_BEATS + 1), answers, unattended };
}

describe('one claim at a time holds a job', () => {
  test('a second is dropped, and its steps and result do not count', async () => {
    const { open, claim, answers } = submitter();
    const { result, kept } = open();
    const [first, second] = [claim('first'), claim('second')];
    first({ type: 'begin' });
    second({ type: 'begin' });
    second(step('stray'));
    second({ type: 'done', result: 'stray' });
    first({ type: 'done', result: 'held' });
    expect(answers.map(({ type }) => type)).toEqual(['granted', 'drop']);
    expect([await result, kept]).toEqual(['held', []]);
  });

  test('a question that is asked again gets the same answer, and a repeated step is kept once', () => {
    const { open, claim, answers } = submitter();
    const { kept } = open();
    const report = claim('first');
    report({ type: 'begin' });
    report({ type: 'begin' }, 1);
    report(step('a'));
    report(step('a'), 2);
    expect([answers[1], kept]).toEqual([answers[0], ['a']]);
  });

  test('a step whose parent was lost ends the claim, and the next starts from the steps that came', () => {
    const { open, claim, answers, unattended } = submitter();
    open();
    const first = claim('first');
    for (const body of [{ type: 'begin' }, step('a'), step('c', 'b')]) first(body);
    expect(unattended()).toEqual(['job']);
    claim('second')({ type: 'begin' });
    expect(answers.at(-1).value.map(({ id }) => id)).toEqual(['a']);
  });

  test('a job that is opened twice is done once', () => {
    const { open } = submitter();
    expect(open().result).toBe(open().result);
  });
});

describe('silence', () => {
  test('heartbeats keep a claim, and silence frees its job', () => {
    const { open, claim, beat, fallSilent, unattended } = submitter();
    open();
    const report = claim('first');
    report({ type: 'begin' });
    beat(MOST_SILENT_BEATS);
    report({ type: 'heartbeat' });
    beat(MOST_SILENT_BEATS);
    expect(unattended()).toEqual([]);
    fallSilent();
    expect(unattended()).toEqual(['job']);
  });

  test('a worker that comes back goes on, however often, unless another has begun', async () => {
    const { open, claim, fallSilent } = submitter();
    const { result, kept } = open();
    const first = claim('first');
    first({ type: 'begin' });
    for (const id of ['a', 'b', 'c']) {
      fallSilent();
      first(step(id, kept.at(-1)));
    }
    fallSilent();
    const second = claim('second');
    second({ type: 'begin' });
    first({ type: 'done', result: 'late' });
    second({ type: 'done', result: 'second' });
    expect([await result, kept]).toEqual(['second', ['a', 'b', 'c']]);
  });

  test('a job fails with its third worker, but may be returned any number of times', async () => {
    const { open, claim, fallSilent } = submitter();
    const { result } = open();
    for (const name of ['r1', 'r2', 'r3', 'r4']) {
      const report = claim(name);
      report({ type: 'begin' });
      report({ type: 'returned' });
    }
    for (const name of ['first', 'second', 'third']) {
      claim(name)({ type: 'begin' });
      fallSilent();
    }
    await expect(result).rejects.toThrow('3 workers died');
  });

  test('two jobs on their last try never share a worker', () => {
    const { open, claim, fallSilent, answers } = submitter();
    const beginBoth = (worker) => ['a', 'b'].forEach((job) => claim(worker + job, { job, worker })({ type: 'begin' }));
    ['a', 'b'].forEach((job) => open(job));
    for (const worker of ['first', 'second']) {
      beginBoth(worker);
      fallSilent();
    }
    beginBoth('third');
    expect(answers.slice(-2).map(({ type }) => type)).toEqual(['granted', 'drop']);
  });
});

describe('a submitter that attaches to a run again', () => {
  test('leaves a result in Redis until it opens the job', async () => {
    const { open, claim, beat } = submitter();
    const discard = claim('earlier')({ type: 'done', result: 'paid for' }, 7);
    beat(20);
    expect(discard).not.toHaveBeenCalled();
    expect(await open().result).toBe('paid for');
    expect(discard).toHaveBeenCalledOnce();
  });

  test('frees a worker that asks about a job that is never opened', () => {
    const { claim, beat, answers } = submitter();
    claim('earlier')({ type: 'begin' });
    expect(answers).toEqual([]);
    beat(20);
    expect(answers).toEqual([{ claim: 'earlier', type: 'drop' }]);
  });
});

test('a bill from a claim that lost its job is still charged, once', () => {
  const { open, claim } = submitter();
  const model = { spec: { label: 'm' } };
  const row = { actual: { requests: 0 } };
  const caller = { budget: { charge: vi.fn() }, recordReply: (_model, _account, bill) => bill.costUsd };
  open('job', { modelCalls: { run: { models: [model], caller, costs: { rowOf: () => row } }, firstModel: model } });
  claim('holder')({ type: 'heartbeat' });
  const late = claim('late');
  const bill = { type: 'bill', label: 'm', account: {}, bill: { costUsd: 0.25 } };
  late(bill);
  late(bill, 1);
  expect([caller.budget.charge.mock.calls, row.actual.requests]).toEqual([[[0.25]], 1]);
});
