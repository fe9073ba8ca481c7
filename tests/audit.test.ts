import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, expectToMatchSchema, folder, jsonLines, swarph } from '../tooling/src/index.ts';

const logOf = (name) => join(ROOT, 'tests/fixtures/logs', name);
const readLog = (name) => JSON.parse(readFileSync(logOf(name), 'utf8'));
const audit = (args, files) => swarph(['bench', 'audit', ...args], { cwd: folder(files) });
const accuracies = ({ board }) => board.map(({ label, accuracy }) => [label.split(/[/:]/).at(-1), accuracy]);
const PENS = [logOf('inspect/pens-steady.eval'), logOf('inspect/pens-shaky.eval')];

test("Inspect's archives give outages, disagreements and defects, on a board of the log's own verdicts", async () => {
  const { code, json } = await audit([...PENS, '--json']);
  expectToMatchSchema(json, 'run-report');
  expect([code, json.board.map(({ accuracy, unsure }) => [accuracy, unsure])]).toEqual([
    0,
    [
      [1, 0],
      [0.1667, 0.3333],
    ],
  ]);
  const { reported, rescored, outages, disagreements, left_out, findings } = json.audit;
  expect(Object.values(rescored)).toEqual([1, 0.5]);
  expect(Object.values(reported)).toEqual([1, 0.2]);
  expect(outages.map(({ task_id, scored_as_wrong }) => [task_id, scored_as_wrong])).toEqual([
    ['4', false],
    ['5', true],
  ]);
  expect(disagreements.map(({ task_id, correct }) => [task_id, correct])).toEqual([
    ['1', true],
    ['2', false],
    ['3', true],
    ['6', true],
  ]);
  expect([left_out, findings.map(({ rule, task_id }) => [rule, task_id])]).toEqual([[], [['leak/stated-answer', '6']]]);
});

test('a folder gives a report for each dataset, with epochs as repeats and a model grader as it judged', async () => {
  const [kinds, , why] = (await audit([logOf('inspect'), '--json'])).json;
  expect([kinds.tasks_total, Object.values(kinds.detail)[0].length, kinds.board[0].accuracy]).toEqual([3, 6, 1]);
  expect([why.audit.deferred, why.board[0].unsure]).toEqual([{ model_graded_fact: 2 }, 0]);
});

test('samples meet by their question, and a reply to shuffled options keeps its verdict', async () => {
  const log = readLog('inspect/kinds-steady.json');
  const shuffled = structuredClone(log);
  shuffled.eval.model = 'other';
  for (const sample of shuffled.samples) {
    sample.id = 4 - sample.id;
    sample.choices.reverse();
    sample.target = 'CBA'['ABC'.indexOf(sample.target)];
    sample.output.choices[0].message.content = `ANSWER: ${sample.target}`;
  }
  const { json } = await audit(['a.json', 'b.json', '--json'], { 'a.json': log, 'b.json': shuffled });
  expect([json.tasks_total, accuracies(json), json.audit.disagreements]).toEqual([
    3,
    [
      ['steady', 1],
      ['other', 1],
    ],
    [],
  ]);
});

test('two runs of one model are two rows', async () => {
  const log = readLog('inspect/kinds-steady.json');
  const { json } = await audit(['a.json', 'b.json', '--json'], { 'a.json': log, 'b.json': log });
  expect(accuracies(json)).toEqual([
    ['steady', 1],
    ['steady (b.json)', 1],
  ]);
});

test("lm-evaluation-harness's generations are scored afresh with --rescore, and its likelihoods come out as its own", async () => {
  const [kinds, pens] = (await audit([logOf('lm-eval'), '--json', '--rescore'])).json;
  expect([accuracies(kinds), kinds.audit.reported, kinds.audit.disagreements]).toEqual([
    [['dummy', 0.6667]],
    { dummy: 0.6667 },
    [],
  ]);
  expect([accuracies(pens), pens.audit.reported, pens.audit.scorers]).toEqual([
    [['steady', 1]],
    { steady: 0 },
    ['exact_match, strict-match'],
  ]);
});

test("promptfoo's results, as JSON or JSON lines, become a pack that runs", async () => {
  const log = readLog('promptfoo.json');
  const cwd = folder({ 'pens.jsonl': `\ufeff${jsonLines(log.results.results).replaceAll('\n', '\r\n')}` });
  const run = (...args) => swarph(['bench', ...args], { cwd });
  const { json } = await run('audit', logOf('promptfoo.json'), '--json', '--out', 'packs');
  expect(json.audit).toMatchObject({
    deferred: { 'llm-rubric': 2 },
    disagreements: [{ task_id: '2', correct: false, answer: '37' }],
  });
  expect(json.audit.outages.map(({ scored_as_wrong }) => scored_as_wrong)).toEqual([true, true]);
  expect((await run('audit', 'pens.jsonl', '--json')).json.audit).toEqual(json.audit);
  const replayed = await run('run', '--pack', 'pens', '--tasks', '1,2,3,6', '--json');
  expect(accuracies(replayed.json)).toEqual([
    ['steady', 1],
    ['shaky', 0.75],
  ]);
  expect((await run('audit', 'pens.jsonl', '--out', 'packs')).stderr).toContain('Pass --force');
});

test.each(['table', 'markdown', 'html'])('the %s report shows a disagreement', async (format) => {
  expect((await audit([...PENS, '--report', format])).stdout).toMatch(/Disagreements[^]*It is 37, and not 36/);
});

test.each([
  [{ questions: [] }, 'is no log with samples'],
  ['{"eval": {"task": ', 'not valid JSON, or cut off'],
  [{ eval: { task: 't', model: 'm' } }, 'holds no samples'],
  [{ eval: { task: 't', model: 'm' }, samples: [{ id: 1 }] }, 'sample 1: epoch is not as this harness writes it'],
  [readFileSync(PENS[0]).subarray(0, 2500), 'cannot unpack it'],
])('a file that is no whole log is refused with its cause (%#)', async (content, message) => {
  const { code, stderr } = await audit(['log'], { log: content });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

describe('logs that would mislead', () => {
  /** Twenty sums, of which the first twelve are answered rightly. */
  function inspectLog({ count = 20, status = 'success', task = 'sums', wording = 'What is', edit = () => ({}) } = {}) {
    const samples = Array.from({ length: count }, (_, index) => ({
      id: index + 1,
      epoch: 1,
      input: `${wording} ${index} plus 100?`,
      target: String(index + 100),
      messages: [],
      output: { choices: [{ message: { role: 'assistant', content: String(index < 12 ? index + 100 : 7) } }] },
      scores: { match: { value: index < 12 ? 'C' : 'I' } },
      ...edit(index),
    }));
    return { status, eval: { task, model: 'm' }, samples };
  }
  const auditOf = (logs, flags = []) => audit(['.', '--json', ...flags], logs);

  test('a crashed run gives way to its retry, beside a file that is no log', async () => {
    const logs = {
      'a.json': inspectLog({ count: 12, status: 'error' }),
      'b.json': inspectLog(),
      'tsconfig.json': '// x\n{}',
    };
    expect(accuracies((await auditOf(logs)).json)).toEqual([['m', 0.6]]);
  });

  test('a model that mostly met outages has no result', async () => {
    const edit = (index) => (index > 1 ? { error: { message: 'down' }, scores: null } : {});
    expect((await auditOf({ 'a.json': inspectLog({ edit }) })).code).toBe(2);
  });

  test('other questions under one name are another dataset', async () => {
    const { json } = await auditOf({ 'a.json': inspectLog(), 'b.json': inspectLog({ wording: 'Add' }) });
    expect(json.map(({ tasks_total }) => tasks_total)).toEqual([20, 20]);
  });

  test('two datasets never share a file', async () => {
    const logs = { 'a.json': inspectLog({ task: 'c++' }), 'b.json': inspectLog({ task: 'c#' }) };
    expect(new Set((await auditOf(logs, ['--out', 'packs'])).json.map(({ pack }) => pack.file)).size).toBe(2);
  });

  test("an agent's cost is that of all its calls, and not its grader's", async () => {
    const usage = { input_tokens: 100, input_tokens_cache_read: 890, output_tokens: 10, total_cost: 0.5 };
    const edit = () => ({ model_usage: { m: usage, grader: usage } });
    const { json } = await auditOf({ 'a.json': inspectLog({ edit }) });
    expect(json.board[0]).toMatchObject({ total_tokens: 20_000, cost_usd: 10 });
  });
});
