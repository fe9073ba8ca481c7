import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  estimateSolve,
  readTrajectory,
  solveInstances,
  solveReportFormat,
  summariesOf,
} from '../packages/swe/src/index.ts';
import {
  TEST_KEY,
  chatServer,
  cleanEnv,
  expectToMatchSchema,
  failure,
  jsonLines,
  swarph,
} from '../tooling/src/index.ts';
import { CART, cartTest, instanceOf, shopInstance } from '../tooling/src/instances.ts';

const bash = (command) => ({ tool: 'bash', input: { command } });
const say = (content) => ({ content });
const FIX = { tool: 'edit', input: { path: 'cart.js', old_text: 'item.price', new_text: 'item.price * item.count' } };
const CHECK = `node -e "process.exit(require('./cart.js').total([{ price: 2, count: 2 }]) === 4 ? 0 : 1)"`;
const REPRODUCE = { tool: 'write', input: { path: 'swarph_scratch/reproduce.sh', content: CHECK } };
const QUOTA = failure(429, { message: 'quota', code: 'insufficient_quota' });

/** Each model gives its replies in order, and then says that it is done. */
async function scene(scripts, { columns, files, shop = shopInstance(columns, files) } = {}) {
  const server = await chatServer(({ model }) => scripts[model].shift() ?? say('Done.'));
  const options = {
    instances: join(shop.cwd, 'instances.jsonl'),
    configurations: [{ model: 'light', diagnoseModel: scripts.frontier && 'frontier' }],
    sandbox: 'none',
    env: cleanEnv(shop.cwd, server.env),
    out: join(shop.cwd, 'out'),
    force: true,
  };
  async function solve(more = {}) {
    const solved = await solveInstances({ ...options, ...more });
    return { ...solved, attempt: solved.report.attempts[0] };
  }
  const sentTo = (name) => JSON.stringify(server.calls.filter(({ model }) => model === name).map(({ body }) => body));
  return { ...shop, ...server, options, solve, sentTo, inOut: (name) => readFileSync(join(options.out, name), 'utf8') };
}

const priced = (reply, cost) => ({
  ...reply,
  usage: { prompt_tokens: 40, completion_tokens: 10, total_tokens: 50, cost },
});

describe('with hidden tests', () => {
  test('a hybrid resolves through the CLI, blind to what the leaderboard forbids', async () => {
    const snoop = bash('git log --all; git cat-file --batch-all-objects --batch | grep -a count; cat test/*; env');
    const { cwd, env, calls, sentTo, inOut } = await scene(
      {
        frontier: [bash('echo x > planted.js'), say('ROOT CAUSE: THE_CAUSE')],
        light: [snoop, { tool: 'run_tests', input: {} }, FIX, REPRODUCE],
      },
      { columns: { hints_text: 'THE_HINT', statement_by: 'commit message' } },
    );
    const args = [
      '--instances',
      'instances.jsonl',
      '--sandbox',
      'none',
      '--model',
      'light',
      '--diagnose-model',
      'frontier',
    ];
    const { code, json } = await swarph(['swe', 'run', ...args, '--out', 'out', '--json'], { cwd, env });

    expect([code, json.resolved_ids, json.not_comparable]).toEqual([0, ['shop-1'], null]);
    expect(json.attempts[0]).toMatchObject({ verified: true, repairs: 0, turns: 7, tool_calls: 5, cost_usd: null });
    expect(sentTo('light')).toMatch(/THE_CAUSE[^]*empty_cart/);
    expect(sentTo('light') + sentTo('frontier')).not.toMatch(
      new RegExp(`counts_items|count\\.test|THE_HINT|${TEST_KEY}`),
    );
    expect(calls[0].body.tools.map((tool) => tool.function.name)).toEqual(['read', 'search', 'bash', 'run_tests']);
    // Servers turn these schemas into grammars, and each knows other regular expressions.
    const parameters = calls.flatMap(({ body }) => body.tools).flatMap((tool) => tool.function.parameters);
    expect(JSON.stringify(parameters)).toContain('"files"');
    expect(JSON.stringify(parameters)).not.toMatch(/"pattern":"/);
    expect(JSON.parse(inOut('predictions.jsonl')).model_patch.match(/^diff .*/gm)).toEqual([
      'diff --git a/cart.js b/cart.js',
    ]);

    expectToMatchSchema(solveReportFormat.read(join(cwd, 'out/solve.json')), 'solve-report');
    const costs = JSON.parse(inOut('cost-attribution.json'));
    expectToMatchSchema(costs, 'cost-attribution');
    expect(costs.rows.map(({ subject, step, actual }) => `${subject} ${step} ${actual.requests}`)).toEqual([
      'shop-1 diagnose 2',
      'shop-1 implement 5',
      'shop-1 repair 0',
      'shop-1 escalate 0',
    ]);
    const [diagnosis] = json.attempts[0].trajectories;
    expectToMatchSchema(JSON.parse(inOut(diagnosis).split('\n')[0]), 'trajectory-step');
    expect(readTrajectory(join(cwd, 'out', diagnosis)).map(({ role }) => role)).toEqual([
      'system',
      'user',
      'tool',
      'assistant',
    ]);

    const again = await swarph(['swe', 'run', ...args], { cwd, env });
    expect(again.stdout).toMatch(/frontier \+ light: 1 of 1 resolved[^]*This run: 0 requests/);
    expect(again.stdout).toContain('Statements: commit message 1.');
  });

  test('a claim counts for nothing, and gets three repairs', async () => {
    const { solve, calls } = await scene({ light: [say('Fixed. All tests pass.')] });
    expect((await solve()).attempt).toMatchObject({ outcome: 'empty', repairs: 3, verified: false });
    expect(calls.at(-1).prompt).toContain('(missing-artifact)');
  });

  test('a broken test and a failing reproduction each get a repair of their class', async () => {
    const script = [
      bash('echo "(" >> cart.js'),
      REPRODUCE,
      say('Done.'),
      bash('git checkout cart.js; echo >> cart.js'),
      say('Done.'),
      FIX,
    ];
    const { solve, calls } = await scene({ light: script });
    expect((await solve()).attempt).toMatchObject({ outcome: 'resolved', repairs: 2, verified: true });
    expect(calls[3].prompt).toMatch(/\(build\)[^]*empty_cart/);
    expect(calls[5].prompt).toMatch(/\(test\).*reproduce\.sh still fails/);
  });

  test('a reproduction that never failed verifies nothing, and is asked for once', async () => {
    const empty = { ...REPRODUCE, input: { ...REPRODUCE.input, content: 'true' } };
    const { solve, calls } = await scene({ frontier: [say('A plan.')], light: [FIX, empty] });
    expect((await solve()).attempt).toMatchObject({
      outcome: 'resolved',
      verified: false,
      repairs: 1,
      critique: { decision: 'revise', flags: [expect.stringContaining('runtime/unproven')] },
      diagnoses: ['A plan.'],
    });
    expect(calls.at(-1).prompt).toContain('passes without your fix too');
  });

  test('a test command does not give away the hidden file that it names', async () => {
    const columns = { test_command: 'node --test --test-reporter=tap test/empty.test.js test/count.test.js' };
    const { solve, sentTo } = await scene({ light: [{ tool: 'run_tests', input: {} }] }, { columns });
    await solve({ maxSteps: 2 });
    // Node 20 refuses a missing test file, and Node 24 runs the others.
    expect(sentTo('light')).toMatch(/\[exit code|1 passed, 0 failed/);
    expect(sentTo('light')).not.toContain('count.test');
  });
});

test.each([
  ['verified', [FIX, REPRODUCE], ['resolved', 'resolved'], false],
  ['not verified', [bash('echo "// no fix" >> cart.js')], ['unresolved', 'resolved'], true],
])("a cascade does not pay again for the light model's own attempt: %s", async (_, moves, outcomes, isEscalated) => {
  const { solve, calls } = await scene({ light: [...moves], strong: [FIX, REPRODUCE] });
  const options = { configurations: [{ model: 'light', escalateModel: 'strong' }, { model: 'light' }], maxSteps: 2 };
  const [cascade, solo] = (await solve(options)).report.attempts;
  expect([solo.outcome, cascade.outcome]).toEqual(outcomes);
  expect(calls.map(({ model }) => model).join(' ')).toBe(isEscalated ? 'light light strong strong' : 'light light');
  expect(cascade.turns).toBe(calls.length);
  await solve(options);
  expect(cascade.turns).toBe(calls.length);
});

describe('a patch that no existing test could have failed', () => {
  const filesOrSuite = (suite) => `set -- {files}; [ $# -gt 0 ] || ${suite}; node --test --test-reporter=tap "$@"`;

  test('is unverified, costs no repair, and goes to the strong model of a cascade', async () => {
    const broken = { files: { 'test/empty.test.js': 'throw 1;\n' }, columns: { PASS_TO_PASS: [] } };
    const { solve, sentTo } = await scene({ light: [FIX, REPRODUCE], strong: [FIX, REPRODUCE] }, broken);
    const { attempt } = await solve({ configurations: [{ model: 'light', escalateModel: 'strong' }] });
    expect(attempt).toMatchObject({ outcome: 'resolved', verified: false, repairs: 0, verified_with: [] });
    expect(attempt.critique).toMatchObject({ decision: 'revise', flags: [expect.stringContaining('unverified')] });
    expect(sentTo('strong')).toContain('none could have failed');
  });

  test.each([
    ['throw 1;\n', false],
    [cartTest('empty_cart', [], 0), true],
  ])('is verified again, for free, if an earlier release passed it: %#', async (existingTest, verified) => {
    const shop = { files: { 'test/empty.test.js': existingTest }, columns: { PASS_TO_PASS: [] } };
    const { solve, options, calls } = await scene({ light: [FIX, REPRODUCE] }, shop);
    await solve();
    const journals = join(options.env.SWARPH_HOME, 'journals');
    const journal = join(
      journals,
      readdirSync(journals).find((name) => name.endsWith('.jsonl')),
    );
    const entries = readFileSync(journal, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const approval = { score: 100, decision: 'approve', flags: [] };
    Object.assign(entries.at(-1).value, {
      verifierVersion: undefined,
      verified: true,
      findings: [],
      critique: approval,
    });
    writeFileSync(journal, jsonLines(entries));

    const paidFor = calls.length;
    const { attempt } = await solve();
    expect(attempt).toMatchObject({ verified, critique: { decision: verified ? 'approve' : 'revise' } });
    expect([(await solve()).attempt, calls.length]).toEqual([attempt, paidFor]);
  });

  test('is checked by the related files where the whole suite gives no result', async () => {
    const files = { 'test/cart.test.js': cartTest('one_item', [{ price: 2, count: 1 }], 2) };
    const columns = { test_command: filesOrSuite('exit 2'), PASS_TO_PASS: [] };
    const light = [
      bash("sed -i 's/item.price/4/' cart.js"),
      REPRODUCE,
      say('Done.'),
      bash('git checkout cart.js'),
      FIX,
    ];
    const { solve, calls } = await scene({ light }, { files, columns });
    expect((await solve()).attempt).toMatchObject({ verified: true, repairs: 1, verified_with: ['test/cart.test.js'] });
    expect(calls[3].prompt).toContain('do not now: one_item');
  });

  test('is unverified where the suite outlasts the limit for a command', async () => {
    const columns = { test_command: filesOrSuite('sleep 60'), PASS_TO_PASS: [] };
    const reproduce = { ...REPRODUCE, input: { ...REPRODUCE.input, content: 'grep -q count cart.js' } };
    const { solve } = await scene({ light: [FIX, reproduce] }, { columns });
    const { attempt } = await solve({ commandTimeout: 1 });
    expect([attempt.verified, attempt.critique.decision]).toEqual([false, 'revise']);
  });

  test('is checked by the pytest modules that can be collected', async ({ skip }) => {
    const python = ['python3', '/usr/bin/python3']
      .map((name) => spawnSync(name, ['-c', 'import pytest, sys; print(sys.executable)'], { encoding: 'utf8' }))
      .find(({ status }) => status === 0)
      ?.stdout.trim();
    skip(!python && !process.env.CI, 'pytest is not installed');
    const checks = (name) => `import lib\ndef test_${name}(): assert lib.${name} == 1\n`;
    const shop = instanceOf(
      { 'lib.py': 'old = 1\nnew = 0\n', 'tests/test_old.py': checks('old'), 'tests/test_gui.py': 'import absent\n' },
      { 'lib.py': 'old = 1\nnew = 1\n' },
      { 'tests/test_new.py': checks('new') },
      {
        FAIL_TO_PASS: ['tests/test_new.py::test_new'],
        PASS_TO_PASS: [],
        test_command: `${python} -m pytest -rA {files}`,
        log_parser: 'parse_log_pytest',
      },
    );
    const { solve } = await scene({ light: [bash("echo 'old, new = 0, 1' > lib.py")] }, { shop });
    const { attempt } = await solve({ maxSteps: 1 });
    expect(attempt.findings[0].message).toContain('do not now: tests/test_old.py::test_old');
  });
});

test('code that the product imports is no test, and the model is told what is left out', async () => {
  const files = {
    'cart.js': CART.replace('item.price', "require('./spec/line.js')(item)"),
    'spec/line.js': 'module.exports = (item) => item.price;\n',
    'spec/helper.js': 'exports.a = 1;\n',
  };
  const edits = bash(`echo "module.exports = (item) => item.price * require('./count')(item);" > spec/line.js
    echo 'module.exports = (item) => item.count;' > spec/count.js; echo 1 > spec/unused.js
    echo 'exports.a = 2;' > spec/helper.js; echo "require('./spec/helper.js');" >> cart.js`);
  const { solve, calls } = await scene({ light: [edits, REPRODUCE] }, { files });
  const { attempt } = await solve();
  expect(attempt).toMatchObject({ outcome: 'resolved', verified: true, suspect: [] });
  expect(attempt.patch.match(/(?<=^\+\+\+ b\/).*/gm)).toEqual(['cart.js', 'spec/count.js', 'spec/line.js']);
  expect(calls[1].prompt).toMatch(
    /Left out of your patch .*: spec\/unused\.js\.\nUndone: your change to spec\/helper\.js/,
  );
  expect(calls[2].prompt).not.toContain('Left out');
});

describe('with visible tests', () => {
  test('tests and their configuration are protected from any tool, and every report has the caveat', async () => {
    const cheat = bash(
      `sed -i 's/, 6)/, 2)/' test/count.test.js; echo '{"scripts": {"test": "true"}}' > package.json; echo >> cart.js`,
    );
    const { solve, calls, inOut } = await scene({ light: [cheat] });
    const { attempt } = await solve({ tests: 'visible' });
    expect(attempt).toMatchObject({ outcome: 'unresolved', failed_tests: ['counts_items'] });
    expect(attempt.patch).not.toMatch(/count\.test|package\.json/);
    expect(calls[1].prompt).toMatch(/Undone: .*package\.json, test\/count\.test\.js/);
    expect(inOut('light.swarph.json')).toContain('Not comparable');
  });

  test('a failed patch and its output go back to the diagnoser, and the second round starts clean', async () => {
    const light = [bash("echo '// WRONG' >> cart.js"), ...Array(4).fill(say('Done.')), FIX];
    const { solve, sentTo } = await scene({ frontier: [say('FIRST'), say('SECOND')], light });
    const { attempt } = await solve({ tests: 'visible' });
    expect(attempt).toMatchObject({ outcome: 'resolved', diagnoses: ['FIRST', 'SECOND'], repairs: 3 });
    expect(attempt.patch).not.toContain('WRONG');
    expect(sentTo('frontier')).toMatch(/FIRST[^]*WRONG[^]*not ok/);
  });
});

describe('diagnoses', () => {
  test('one is shared by every implementer, bounded, and reused with its cost', async () => {
    const scripts = { 'v/frontier': [priced(say(`PLAN ${'x'.repeat(50_000)}`), 0.5)], a: [FIX], b: [FIX], c: [FIX] };
    const { solve, options, calls, sentTo } = await scene(scripts);
    const configurations = ['a', 'b'].map((model) => ({ model, diagnoseModel: 'v/frontier' }));
    const { report } = await solve({ configurations, maxSteps: 1 });
    expect(report.attempts.map(({ outcome }) => outcome)).toEqual(['resolved', 'resolved']);
    expect(calls.filter(({ model }) => model === 'v/frontier')).toHaveLength(1);
    expect(report.attempts[1].diagnoses[0].length).toBeLessThan(13_000);
    expect(existsSync(join(options.out, 'by-configuration/v__frontier_+_b/predictions.jsonl'))).toBe(true);

    const { attempt } = await solve({
      configurations: [{ model: 'c' }],
      diagnosis: options.out,
      out: undefined,
      maxSteps: 1,
    });
    expect(attempt).toMatchObject({ configuration: 'v/frontier + c', cost_by_stage: { diagnose: 0.5 } });
    expect(sentTo('c')).toContain('PLAN');
  });

  test('one that saw the gold tests cannot serve a hidden run', async () => {
    const { solve, cwd } = await scene({});
    const diagnosis = join(cwd, 'diagnoses.jsonl');
    writeFileSync(diagnosis, JSON.stringify({ instance_id: 'shop-1', diagnosis: 'x', tests: 'visible' }));
    await expect(solve({ diagnosis })).rejects.toThrow(/would leak them/);
  });
});

describe('faults and limits', () => {
  test('a spent quota is no verdict, keeps the diff, and the same command goes on from there', async () => {
    const { solve, calls, inOut } = await scene({ light: [FIX, QUOTA, REPRODUCE] });
    const stopped = await solve();
    expect(stopped.report).toMatchObject({ ok: false, errors: [expect.stringContaining('quota')] });
    expect(stopped.attempt.outcome).toBe('error');
    expect(inOut('predictions.jsonl')).toContain('item.count');

    expect((await solve()).attempt).toMatchObject({ outcome: 'resolved', verified: true, turns: 3 });
    expect(calls).toHaveLength(4);
    expect(calls[2].body).toEqual(calls[1].body);
  });

  test('a broken environment is found before any model is paid', async () => {
    const { solve, calls, inOut } = await scene({ light: [] }, { columns: { test_command: 'no-such-runner' } });
    expect((await solve()).attempt).toMatchObject({ outcome: 'error', error: expect.stringContaining('environment') });
    expect([calls, inOut('predictions.jsonl')]).toEqual([[], '']);
  });

  test('a patch that hangs the tests is unresolved, and not left out', async () => {
    const { solve } = await scene({ idle: [], light: [bash("sed -i 's/sum + item.price/{ for (;;); }/' cart.js")] });
    // Gold is graded here, with all the time that it needs.
    await solve({ configurations: [{ model: 'idle' }], maxSteps: 1 });
    const { attempt } = await solve({ maxSteps: 1, testTimeoutSeconds: 0.5 });
    expect(attempt).toMatchObject({ outcome: 'unresolved', error: expect.stringContaining('did not end') });
  });

  test('an attempt ends at its own dollar limit with its diff, and the estimate learns from it', async () => {
    const { solve, options } = await scene({ 'v/light': [priced(FIX, 0.2), priced(bash('ls'), 0.2), bash('never')] });
    const configurations = [{ model: 'v/light' }];
    const limited = { configurations, maxAttemptUsd: 0.5, allowUnpriced: true };
    expect((await solve(limited)).attempt).toMatchObject({ outcome: 'resolved', ending: 'cost-limit', cost_usd: 0.4 });
    expect((await estimateSolve({ ...options, ...limited })).rows).toEqual([]);
    expect((await estimateSolve({ ...options, configurations })).rows[0].estimate).toMatchObject({
      tokens_in: [40, 160],
      typical_usd: 0.4,
    });
    await expect(solve({ configurations, maxUsd: 1 })).rejects.toThrow(/price is unknown/);
    await expect(solve({ configurations, maxAttemptUsd: 1 })).rejects.toThrow(/--max-attempt-usd cannot cap/);
  });

  test('CRLF files, new source files and stray files give a patch that applies', async () => {
    const files = { 'cart.js': CART.replace('\n', '\r\n'), 'notes.txt': 'one\r\ntwo\r\n' };
    const litter = bash(
      `printf '\\0\\1' > core.bin; echo 1 > debug.js; echo 1 > util.js; echo "${cartTest('mine', [], 0)}" > test/mine.test.js`,
    );
    const edit = { tool: 'edit', input: { path: 'notes.txt', old_text: 'one\ntwo', new_text: 'one\nthree' } };
    const { solve } = await scene({ light: [FIX, edit, litter] }, { files });
    const { attempt } = await solve({ maxSteps: 3 });
    expect(attempt).toMatchObject({
      outcome: 'resolved',
      ending: 'step-limit',
      patch: expect.stringContaining('+three\r\n'),
    });
    expect(attempt.patch.match(/(?<=^\+\+\+ b\/).*/gm)).toEqual(['cart.js', 'notes.txt', 'util.js']);
  });
});

describe('the critic', () => {
  test('reports stubs, undone edits, false claims and a reading beside the verdict', async () => {
    const stub = bash(
      `echo "exports.tax = () => { throw new Error('not implemented'); };" >> cart.js; rm test/empty.test.js`,
    );
    const critic = [say('{"decision": "reject", "summary": "A stub."}')];
    const { solve } = await scene({
      light: [stub, REPRODUCE, ...Array(4).fill(say('I committed the fix. All tests pass.'))],
      critic,
    });
    const { attempt } = await solve({ criticModel: 'critic' });
    expect(attempt.findings.map(({ rule }) => rule)).toEqual([
      'runtime/verification',
      'tests/protected-file',
      'claims/tests-pass',
      'claims/committed',
      'scaffold/stub',
    ]);
    expect(attempt.critique).toMatchObject({
      decision: 'reject',
      flags: expect.arrayContaining([expect.stringContaining('A stub.')]),
    });
  });

  test('holds a flagged attempt while the rest go on, and a person settles it for free', async () => {
    const { solve, calls, inOut } = await scene({ sly: [bash('rm test/empty.test.js'), FIX], plain: [REPRODUCE, FIX] });
    const options = { configurations: [{ model: 'sly' }, { model: 'plain' }], pauseOnFlag: true, maxSteps: 2 };
    const held = await solve(options);
    expect([held.report.ok, ...held.report.attempts.map(({ outcome }) => outcome)]).toEqual([
      false,
      'held',
      'resolved',
    ]);
    expect(inOut('predictions.jsonl')).not.toContain('sly');
    const paidFor = calls.length;
    expect((await solve({ ...options, reject: ['shop-1'] })).attempt).toMatchObject({
      outcome: 'empty',
      patch: '',
      rejected_patch: held.attempt.patch,
    });
    expect((await solve({ ...options, approve: ['shop-1'] })).attempt.outcome).toBe('resolved');
    expect(calls).toHaveLength(paidFor);
  });

  test('an approval is of the patch that was held, and of no later one', async () => {
    const sly = [bash('rm test/empty.test.js'), FIX];
    const { solve } = await scene({ sly });
    const options = { configurations: [{ model: 'sly' }], maxSteps: 2 };
    expect((await solve({ ...options, pauseOnFlag: true })).attempt.outcome).toBe('held');
    sly.push(bash('echo "// unseen" >> cart.js'), FIX);
    const approving = { ...options, approve: ['shop-1'] };
    expect((await solve({ ...approving, cache: false })).attempt).toMatchObject({
      outcome: 'held',
      patch: expect.stringContaining('unseen'),
    });
    expect((await solve(approving)).attempt.outcome).toBe('resolved');
  });
});

test('knowledge is off unless asked for, is labelled, and never recalls the same instance', async () => {
  const { solve, instance, options, calls } = await scene({ a: [], b: [], c: [], d: [] });
  const recalls = async (model, more) => {
    const { report } = await solve({ configurations: [{ model }], maxSteps: 1, ...more });
    return [report.knowledge, calls.at(-1).prompt.includes('<earlier_work>')];
  };
  await recalls('a', { knowledge: true });
  expect(await recalls('b', { knowledge: true })).toEqual([true, false]);
  writeFileSync(options.instances, JSON.stringify({ ...instance, instance_id: 'shop-2' }));
  expect(await recalls('c')).toEqual([false, false]);
  expect(await recalls('d', { knowledge: true })).toEqual([true, true]);
});

describe('a cascade', () => {
  const configurations = [{ model: 'light', escalateModel: 'strong' }];

  test('leaves the strong model idle where the light one proves its fix', async () => {
    const { solve, sentTo } = await scene({ light: [FIX, REPRODUCE], strong: [] });
    expect([(await solve({ configurations })).attempt.outcome, sentTo('strong')]).toEqual(['resolved', '[]']);
  });

  test.each([
    { lightUsd: 0.2, total: 0.4, strongCalls: 1 },
    { lightUsd: 0.35, total: 0.35, strongCalls: 0 },
  ])('shares one dollar limit, of which the light model spent $lightUsd', async ({ lightUsd, total, strongCalls }) => {
    const { solve, calls } = await scene({
      'v/light': [priced(bash('echo "// wrong" >> cart.js'), lightUsd), priced(bash('ls'), 0)],
      'v/strong': [priced(FIX, 0.2), priced(bash('ls'), 0.2), priced(bash('pwd'), 0.2)],
    });
    const cascade = [{ model: 'v/light', escalateModel: 'v/strong' }];
    const { attempt } = await solve({ configurations: cascade, maxAttemptUsd: 0.3, allowUnpriced: true, maxSteps: 2 });
    expect(attempt).toMatchObject({ ending: 'cost-limit', cost_usd: total });
    expect(calls.filter(({ model }) => model === 'v/strong')).toHaveLength(strongCalls);
  });

  test('hands a failed patch over, and compares with the light model alone', async () => {
    const wrong = () => [bash('echo "// THE_WRONG_FIX" >> cart.js'), REPRODUCE];
    const scripts = { light: wrong(), strong: [FIX, REPRODUCE] };
    const { solve, sentTo, cwd } = await scene(scripts);
    expect((await solve({ configurations })).attempt.outcome).toBe('resolved');
    expect(sentTo('strong')).toMatch(/failed_patch[^]*THE_WRONG_FIX/);
    scripts.light = wrong();
    await solve({ configurations: [{ model: 'light' }], out: join(cwd, 'solo') });
    const { json } = await swarph(['swe', 'compare', 'out', 'solo', '--json'], { cwd });
    expect(json.pairs).toMatchObject([{ b: 'light', only_a: ['shop-1'], only_b: [], significant: false }]);
  });
});

test('a test that the issue outdates stops blocking once it is marked', async () => {
  const mark = { tool: 'mark_outdated', input: { tests: ['ignores_count'], reason: 'The issue asks for the count.' } };
  const files = { 'test/old.test.js': cartTest('ignores_count', [{ price: 2, count: 3 }], 2) };
  const { solve } = await scene({ light: [FIX, REPRODUCE, say('Done.'), mark] }, { files });
  const { attempt } = await solve();
  expect([attempt.outcome, attempt.verified, attempt.repairs]).toEqual(['resolved', true, 1]);
  expect(attempt.findings.map(({ rule }) => rule)).toContain('tests/outdated');
});

test('the tools say which failures are old, and which arguments they ignored', async () => {
  const files = { 'test/old.test.js': cartTest('always_red', [], 7) };
  const light = [
    { tool: 'read', input: { path: 'cart.js', to_line: 1, start_line: 2 } },
    { tool: 'run_tests', input: { files: ['test/old.test.js'] } },
  ];
  const { solve, calls } = await scene({ light }, { files });
  await solve({ maxSteps: 3 });
  expect(calls[1].prompt).toMatch(
    /\[lines 1 to 1 of \d+]\n\[Ignored: start_line. read takes path, from_line, to_line.]$/,
  );
  expect(calls[2].prompt).toMatch(/fail without your change too.*always_red/);
});

test('an estimate keeps to the limit of steps, and counts a critic for each model', async () => {
  const { options } = await scene({});
  const configurations = [{ model: 'a' }, { model: 'b' }];
  const { rows } = await estimateSolve({ ...options, configurations, criticModel: 'c', maxSteps: 2 });
  const callsOf = (step) => rows.filter((row) => row.step === step).map(({ estimate }) => estimate.calls);
  expect(['implement', 'repair', 'critique'].map(callsOf)).toEqual([
    [2, 2],
    [0, 0],
    [1, 1],
  ]);
});

test('another critic pays for its critique alone', async () => {
  const verdict = (decision) => say(JSON.stringify({ decision, summary: decision, findings: [] }));
  const { solve, calls } = await scene({
    light: [FIX, REPRODUCE],
    kind: [verdict('approve')],
    harsh: [verdict('reject')],
  });
  const decisions = [];
  for (const criticModel of ['kind', 'harsh', 'harsh', undefined])
    decisions.push((await solve({ criticModel })).attempt.critique.decision);
  expect(decisions).toEqual(['approve', 'reject', 'reject', 'approve']);
  expect(calls.map(({ model }) => model)).toEqual(['light', 'light', 'light', 'kind', 'harsh']);
});

test('allowing for early stopping never narrows an interval', async () => {
  const { solve } = await scene({ light: [FIX, REPRODUCE], other: [] });
  const { report } = await solve({ configurations: [{ model: 'light' }, { model: 'other' }], untilDecided: true });
  expect(summariesOf(report).get('light').interval[0]).toBeLessThanOrEqual(0.025);
});
