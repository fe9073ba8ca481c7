import { join } from 'node:path';
import { ROOT, folder } from '@swarph/tooling';
import { describe, expect, test } from 'vitest';
import { diffRuns } from '../diff/diff-runs.ts';
import { runReportFormat } from '../run/run-report.ts';
import { auditLogs } from './audit-logs.ts';

const range = (length) => Array.from({ length }, (_, index) => index);
const audit = (files, options) => auditLogs([folder(files)], { env: { SWARPH_HOME: folder() }, ...options });
const standings = ({ board }) => board.map(({ rank, label, accuracy, unsure }) => [rank, label, accuracy, unsure]);

/** Sums, of which the first twelve are answered rightly. */
function inspectLog({ count = 20, model = 'm', edit = () => ({}), ...header } = {}) {
  const samples = range(count).map((index) => ({
    id: index + 1,
    epoch: 1,
    input: `What is ${index} plus 100?`,
    target: String(index + 100),
    messages: [],
    output: { choices: [{ message: { role: 'assistant', content: String(index < 12 ? index + 100 : 7) } }] },
    scores: { match: { value: index < 12 ? 'C' : 'I' } },
    ...edit(index),
  }));
  return { status: 'success', eval: { task: 'sums', model, dataset: { samples: 20 } }, samples, ...header };
}

/** `replyOf` gives a text, an error, or nothing if the test does not apply. */
function promptfooLog(providers, count, replyOf) {
  const results = range(count).flatMap((testIdx) =>
    providers.flatMap((id, promptIdx) => {
      const value = `Code${testIdx}X`;
      const reply = replyOf(id, testIdx, value);
      if (reply === undefined) return [];
      const outcome =
        reply instanceof Error
          ? { success: false, failureReason: 2, error: reply.message }
          : { success: reply === value, response: { output: reply } };
      const testCase = { vars: { testIdx }, assert: [{ type: 'equals', value }] };
      return { testIdx, promptIdx, prompt: { raw: `Name order ${testIdx}.` }, provider: { id }, testCase, ...outcome };
    }),
  );
  return { 'results.json': { evalId: 'e', results: { results } } };
}

const TIME = '2025-01-02T03-04-05.000000';
const samplesFile = (task, lines) => ({
  [`m/samples_${task}_${TIME}.jsonl`]: lines.map((line) => JSON.stringify(line)).join('\n'),
});

/** The second option is the likeliest. */
function choiceLine(doc_id, fields, name = 'sums') {
  return {
    doc_id,
    doc: { name, doc_id },
    target: '1',
    arguments: Object.fromEntries(
      ['red', 'green', 'blue'].map((option, index) => [
        `gen_args_${index}`,
        { arg_0: `Colour ${doc_id}?`, arg_1: ` ${option}` },
      ]),
    ),
    resps: ['-5', '-3', '-7'].map((likelihood) => [[likelihood, 'False']]),
    ...fields,
  };
}

describe('whose verdicts', () => {
  const cased = promptfooLog(['exact', 'sloppy'], 20, (id, index, key) => {
    if (id === 'exact') return index < 2 ? 'none' : key;
    return index < 4 ? key.toLowerCase() : key;
  });

  test("the board has the log's, and says that ours would change the ranking", async () => {
    const [report] = await audit(cased);
    expect(standings(report)).toEqual([
      [1, 'exact', 0.9, 0],
      [2, 'sloppy', 0.8, 0],
    ]);
    expect(report.audit).toMatchObject({
      rescored: { exact: 0.9, sloppy: 1 },
      ranking_changes: [{ a: 'exact', b: 'sloppy' }],
    });
    expect(report.audit.disagreements.map(({ their_score, correct }) => [their_score, correct])).toEqual(
      range(4).map(() => [0, true]),
    );
    expect(report.warnings.join()).toContain('--rescore');
  });

  test('rescore ranks by ours', async () => {
    const [report] = await audit(cased, { rescore: true });
    expect([report.audit.ranked_by, standings(report)[0]]).toEqual(['engine', [1, 'sloppy', 1, 0]]);
  });

  test('a log with no scores has a result only with rescore', async () => {
    const files = { 'a.json': inspectLog({ edit: () => ({ scores: null }) }) };
    expect((await audit(files))[0].errors.join()).toContain('--rescore');
    expect(standings((await audit(files, { rescore: true }))[0])).toEqual([[1, 'm', 0.6, 0]]);
  });

  test('a figure that the samples do not give is pointed out', async () => {
    const results = { scores: [{ name: 'match', reducer: 'max', metrics: { accuracy: { value: 0.9 } } }] };
    const [report] = await audit({ 'a.json': inspectLog({ results }) });
    expect([report.audit.metrics, report.warnings.join()]).toEqual([
      { m: { 'match, max, accuracy': 0.9 } },
      expect.stringContaining('states 0.9'),
    ]);
  });

  test("vitals' percentage is the same figure", async () => {
    const results = { scores: [{ name: 'match', metrics: { accuracy: { value: 60 } } }] };
    expect((await audit({ 'a.json': inspectLog({ results }) }))[0].warnings).toEqual([]);
  });

  test('a stored audit opens with the board that it had', () => {
    const report = runReportFormat.read(join(ROOT, 'tests/fixtures/engine-2/audit-run.json'));
    expect(report.board.map(({ accuracy }) => accuracy)).toEqual([1, 0.75]);
    expect(report.audit).toMatchObject({
      ranked_by: 'engine',
      left_out: ['4', '5'],
      outages: [{ their_score: null }, { their_score: 0 }],
    });
  });
});

describe('no task leaves the total', () => {
  test("one model's timeouts are unsure for it alone", async () => {
    const replyOf = (id, index, key) =>
      index < 12 ? key : id === 'slow' ? new Error('timeout') : index < 15 ? key : 'no';
    const [report] = await audit(promptfooLog(['slow', 'strong'], 20, replyOf));
    expect(standings(report)).toEqual([
      [1, 'strong', 0.75, 0],
      [2, 'slow', 0.6, 0.4],
    ]);
    expect(report.discrimination.verdict).toBe('inconclusive');
  });

  test.each(['content_filter', 'model_length'])('%s is an outage, and takes no credit away', async (stop_reason) => {
    const output = { choices: [{ message: { role: 'assistant', content: 'Blocked.' }, stop_reason }] };
    const [report] = await audit({ 'a.json': inspectLog({ edit: (index) => (index % 19 === 0 ? { output } : {}) }) });
    expect([standings(report), report.audit.outages.map(({ their_score }) => their_score)]).toEqual([
      [[1, 'm', 0.6, 0.05]],
      [1, 0],
    ]);
  });

  test('a cancelled log is incomplete, even alone', async () => {
    const [{ ok, board }] = await audit({ 'a.json': inspectLog({ count: 5, status: 'cancelled' }) });
    expect([ok, board]).toMatchObject([false, [{ complete: false, rank: null, ran: 5, tasks_total: 20 }]]);
  });

  test('a log with fewer samples than its results cover is incomplete', async () => {
    const [{ ok, board }] = await audit({ 'a.json': inspectLog({ count: 5, results: { completed_samples: 20 } }) });
    expect([ok, board[0].rank]).toEqual([false, null]);
  });

  test('runs of different lengths are compared on the tasks that they share', async () => {
    const [report] = await audit({ 'a.json': inspectLog(), 'b.json': inspectLog({ model: 'short', count: 12 }) });
    expect(standings(report)).toEqual([
      [1, 'm', 0.6, 0],
      [1, 'short', 1, 0],
    ]);
    expect([report.pairs[0].difference, report.discrimination.verdict]).toEqual([0, 'inconclusive']);
  });

  test('a short run keeps its own score, and does not narrow the others', async () => {
    const logs = { 'a.json': inspectLog(), 'b.json': inspectLog({ model: 'trial', count: 3 }) };
    expect(standings((await audit(logs))[0])).toEqual([
      [1, 'm', 0.6, 0],
      [null, 'trial', 1, 0],
    ]);
  });

  test('a diff compares a model on the tasks that it was asked, and refuses if it has lost many', async () => {
    const auditWith = async (asked) => {
      const replyOf = (id, index, key) => (id === 'b' && index >= asked ? undefined : key);
      return (await audit(promptfooLog(['a', 'b'], 5, replyOf)))[0];
    };
    const [partial, whole] = [await auditWith(3), await auditWith(5)];
    const { models, warnings } = diffRuns(partial, partial);
    expect(models.map(({ tasks }) => tasks)).toEqual([5, 3]);
    expect(warnings).toContain('Only 3 tasks can be compared.');
    expect(diffRuns(whole, partial).errors.join()).toContain('b gets no verdict: the runs have 5 and 3 tasks');
  });

  test('tests that apply to some prompts only leave every row complete', async () => {
    const [report] = await audit(
      promptfooLog(['a', 'b'], 8, (id, index, key) =>
        (id === 'a') !== index < 4 ? undefined : index % 4 ? key : 'no',
      ),
    );
    expect([report.ok, standings(report), report.pairs]).toEqual([
      true,
      [
        [null, 'a', 0.75, 0],
        [null, 'b', 0.75, 0],
      ],
      [],
    ]);
  });
});

describe("Inspect's scores", () => {
  const auditEdited = async (edit) => (await audit({ 'a.json': inspectLog({ edit }) }))[0];

  test('an invalidated sample is unsure, whatever it scored', async () => {
    const report = await auditEdited((index) => (index === 0 ? { invalidation: { reason: 'leaked' } } : {}));
    expect([standings(report), report.audit.outages[0].cause]).toEqual([
      [[1, 'm', 0.55, 0.05]],
      expect.stringContaining('leaked'),
    ]);
  });

  test("a tool's message needs no role", async () => {
    const messages = [
      { role: 'user', content: 'Add.' },
      { role: 'assistant', content: '', source: 'generate' },
      { content: '3' },
    ];
    expect((await auditEdited(() => ({ messages }))).board[0].accuracy).toBe(0.6);
  });

  test('an object is shown field by field, and its first is on the board', async () => {
    const report = await auditEdited((index) => ({ scores: { rules: { value: { kept: index < 5, count: 3 } } } }));
    expect(report.audit).toMatchObject({
      scorers: ['rules.kept'],
      outages: [],
      metrics: { m: { 'rules.kept': 0.25, 'rules.count': 3 } },
    });
    expect(standings(report)).toEqual([[1, 'm', 0.25, 0]]);
  });

  test('partial credit counts', async () => {
    const report = await auditEdited((index) => ({ scores: { grader: { value: index < 10 ? 'P' : 'C' } } }));
    expect([standings(report), report.audit.rescored]).toEqual([[[1, 'm', 0.75, 0]], { m: null }]);
  });

  test('a scale of 1 to 5 is shown as it is, and not ranked', async () => {
    const report = await auditEdited((index) => ({ scores: { rubric: { value: (index % 5) + 1 } } }));
    expect(report.baseline).toBeNull();
    expect([report.ok, standings(report), report.audit.reported]).toEqual([true, [[null, 'm', null, null]], { m: 3 }]);
  });

  test("an error's cause is its last line with words", async () => {
    const report = await auditEdited(() => ({ error: { message: "RuntimeError('Starting\\nno space left\\n')" } }));
    expect(report.audit.outages[0].cause).toBe('no space left');
  });

  test('a solver that calls no model has no outage', async () => {
    expect((await auditEdited(() => ({ output: { choices: [] } }))).audit.outages).toEqual([]);
  });
});

test("promptfoo's format 2 is read from its table", async () => {
  const cell = (pass, text, gradingResult = { pass }) => ({ pass, text, prompt: 'Name the capital.', gradingResult });
  const outputs = [
    cell(true, 'Paris'),
    cell(false, 'Expected Paris\n---\nRome'),
    cell(false, 'timeout\n---\ntimeout', null),
  ];
  const body = outputs.map((output, index) => ({
    outputs: [output],
    vars: [index],
    test: { assert: [{ type: 'equals', value: 'Paris' }] },
  }));
  const table = { head: { prompts: [{ provider: 'm' }], vars: ['n'] }, body };
  const [report] = await audit({ 'a.json': { version: 2, results: [], stats: { successes: 1 }, table } });
  expect([standings(report), report.detail.m[1].answer, report.audit.outages[0].cause]).toEqual([
    [[1, 'm', 0.3333, 0.3333]],
    expect.stringMatching(/^rome$/i),
    'timeout',
  ]);
});

describe('lm-evaluation-harness', () => {
  test.each([
    ['a share of the likelihood, with a dummy target', { target: '0', acc: 0.9 }, 0.9],
    ['a pass that the target does not explain', { target: '0', acc: 1 }, 1],
    ['an unknown metric', { metrics: ['bleu_acc'], bleu_acc: 0 }, 0],
  ])('%s keeps its figure, with no second opinion', async (_, fields, accuracy) => {
    const [report] = await audit(
      samplesFile(
        't',
        range(4).map((id) => choiceLine(id, fields)),
      ),
    );
    expect([report.board[0].accuracy, report.audit.rescored, report.audit.disagreements]).toEqual([
      accuracy,
      { m: null },
      [],
    ]);
  });

  test('the extra requests of acc_mutual_info are no options', async () => {
    const lines = range(4).map((id) => {
      const line = choiceLine(id, { acc: 1, acc_mutual_info: 0 });
      const alone = Object.entries(line.arguments).map(([name, request]) => [`${name}0`, { ...request, arg_0: '' }]);
      return {
        ...line,
        arguments: { ...line.arguments, ...Object.fromEntries(alone) },
        resps: [...line.resps, ...range(3).map(() => [['-1', 'False']])],
      };
    });
    const [report] = await audit(samplesFile('t', lines));
    expect(report.audit).toMatchObject({ rescored: { m: 1 }, metrics: { m: { acc: 1, acc_mutual_info: 0 } } });
  });

  test('keys that number the options are labels', async () => {
    const lines = range(4).map((doc_id) => ({
      doc_id,
      doc: doc_id,
      target: String(1 + (doc_id % 2)),
      arguments: [[`How long is trip ${doc_id}?\n1. It takes 30 days.\n2. It takes 40 days.`, {}]],
      resps: [[doc_id % 2 ? '2. It takes 40 days.' : '1. It takes 30 days.']],
      exact_match: 1,
    }));
    const [{ audit: found }] = await audit(samplesFile('t', lines));
    expect([found.disagreements, found.deferred]).toEqual([[], {}]);
  });

  const subtasks = {
    ...samplesFile(
      'exam_art',
      range(2).map((id) => choiceLine(id, { acc: 1 }, 'art')),
    ),
    ...samplesFile(
      'exam_law',
      range(6).map((id) => choiceLine(id, { acc: 0, target: '0' }, 'law')),
    ),
  };

  test('subtasks get an overall figure', async () => {
    const overall = (await audit(subtasks)).at(-1);
    expect([overall.theme, overall.audit.subtasks, standings(overall)]).toEqual([
      'exam (overall)',
      ['exam_art', 'exam_law'],
      [[1, 'm', 0.25, 0]],
    ]);
  });

  test('the overall figure is weighted as the outermost group in the results is', async () => {
    const results = {
      results: { all: { 'acc,none': 0.5 } },
      group_subtasks: { all: ['arts', 'exam_law'], arts: ['exam_art'] },
    };
    const overall = (await audit({ ...subtasks, [`m/results_${TIME}.json`]: results })).at(-1);
    expect([overall.theme, overall.board[0].accuracy]).toEqual(['all (overall)', 0.5]);
  });

  test('variants of one dataset get none', async () => {
    const lines = range(2).map((id) => choiceLine(id, { acc: 1 }));
    expect(await audit({ ...samplesFile('sums_cot', lines), ...samplesFile('sums_short', lines) })).toHaveLength(2);
  });
});
