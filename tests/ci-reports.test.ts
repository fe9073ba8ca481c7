import { readFileSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runPack, validatePacks } from '../packages/bench/src/index.ts';
import { ruleDocs } from '../packages/report/src/ci/rule-docs.ts';
import * as report from '../packages/report/src/index.ts';
import { markdownToHtml, readCsv, readJunit, readSarif, workflowCommandsIn } from '../tooling/src/ci-readers.ts';
import { ROOT, folder, jsonLines, products, repliesTo, swarph } from '../tooling/src/index.ts';
import { leakingPack, packBranch } from '../tooling/src/pack-branch.ts';

const sound = (theme) => products(3, { theme });
const validateFiles = (files, options = {}) => validatePacks([folder(files)], { env: {}, ...options });
const OUR_TAGS = /<\/?(h2|h3|h4|p|table|thead|tbody|tr|th|td|ul|li|strong|code|hr)( align="right")?>/g;
const tagsNotOurs = (markdown) => markdownToHtml(markdown).replace(OUR_TAGS, '').match(/<.*?>/g) ?? [];

const HOSTILE = [
  '\n::add-mask::x\r::error::x ##[group]x %0A,title=x',
  '<img src=x> </failure>]]> &lt; "\u0000\ud800\uffff',
  '[a](https://x.example) ![a][b] www.x.example a@x.example | `a` **a** _a_ ~~a~~ \\| {0}',
].join(' ');

describe('rejected, did not run and skipped stay apart', () => {
  const mixed = () =>
    validateFiles({ 'broken.json': '{\n"theme": ', 'leaks.json': leakingPack('leaks'), 'sound.json': sound('sound') });
  const leakLine =
    1 +
    JSON.stringify(leakingPack('leaks'), null, 2)
      .split('\n')
      .findIndex((line) => line.includes('The answer is'));

  test('in annotations', async () => {
    const text = report.validationGithub(await mixed());
    expect(workflowCommandsIn(text)).toMatchObject([
      { name: 'error', title: 'Did not run (schema/not-run)', line: '2' },
      {
        name: 'error',
        title: 'leak/stated-answer',
        line: String(leakLine),
        message: expect.stringContaining('docs/reference/rules.md#leakstated-answer'),
      },
    ]);
    expect(text).toMatch(/sound.json: passed\n {2}Skipped discrimination/);
  });

  test('in Markdown', async () => {
    const text = report.validationMarkdown(await mixed(), { docsUrl: 'https://docs.example/' });
    expect(text).toContain('1 pack did not run, 1 pack rejected, 1 pack passed');
    expect(text).toContain(
      'broken.json | **did not run** |  | **did not run** | **did not run** | skipped | skipped |',
    );
    expect(text).toContain('leaks.json | **rejected** | 4 | pass | **fail** | skipped | skipped |');
    expect(markdownToHtml(text)).toContain('href="https://docs.example/reference/rules.md#leakstated-answer"');
  });

  test('in SARIF', async () => {
    const { results, invocations, tool } = readSarif(
      report.validationSarif(await mixed(), { docsUrl: 'https://docs.example' }),
    );
    expect(results).toMatchObject([
      {
        ruleId: 'leak/stated-answer',
        level: 'error',
        locations: [{ physicalLocation: { region: { startLine: leakLine } } }],
      },
    ]);
    const helpUri = 'https://docs.example/reference/rules.md#leakstated-answer';
    const required = { text: expect.stringContaining('stated') };
    expect(tool.driver.rules).toMatchObject([
      { helpUri, shortDescription: required, fullDescription: required, help: required },
    ]);
    expect(invocations[0].executionSuccessful).toBe(false);
    expect(invocations[0].toolExecutionNotifications.filter(({ level }) => level === 'error')).toHaveLength(1);
    const rejected = readSarif(report.validationSarif(await validateFiles({ 'a.json': { theme: 'a' } })));
    expect(rejected.invocations[0].executionSuccessful).toBe(true);
  });

  test('in JUnit', async () => {
    const junit = readJunit(report.validationJunit(await mixed()));
    const kinds = junit.testsuite.map(({ testcase }) =>
      testcase.map((gate) => ['failure', 'error', 'skipped'].find((kind) => kind in gate) ?? 'pass').join(),
    );
    expect(kinds).toEqual(['error,error,skipped,skipped', 'pass,failure,skipped,skipped', 'pass,pass,skipped,skipped']);
    expect(junit).toMatchObject({ tests: '12', failures: '1', errors: '2', skipped: '6' });
  });

  test('when the command cannot start', async () => {
    const batch = await validateFiles({});
    expect(workflowCommandsIn(report.validationGithub(batch))).toMatchObject([{ name: 'error', title: 'Did not run' }]);
    expect(report.validationMarkdown(batch)).toMatch(/^## swarph: did not run\n\n.*holds no .json file/);
    expect(readSarif(report.validationSarif(batch))).toMatchObject({
      results: [],
      invocations: [{ executionSuccessful: false }],
    });
    expect(readJunit(report.validationJunit(batch))).toMatchObject({ errors: '1', failures: '0' });
  });

  test.each([
    [false, 'warning', '0'],
    [true, 'error', '1'],
  ])('a warning with strict %s is shown as %s', async (strict, level, failures) => {
    const batch = await validateFiles({ 'a.json': { ...sound('a'), system: undefined } }, { strict, offline: true });
    expect(workflowCommandsIn(report.validationGithub(batch))).toMatchObject([{ name: level }]);
    expect(readSarif(report.validationSarif(batch)).results).toMatchObject([{ level }]);
    expect(readJunit(report.validationJunit(batch)).failures).toBe(failures);
  });
});

test('every format lists a waiver', async () => {
  const pack = leakingPack('a');
  pack.tasks[0].meta = { allow_leak: 'a copying test' };
  const batch = await validateFiles({ 'a.json': pack });
  for (const write of [
    report.validationGithub,
    report.validationMarkdown,
    report.validationSarif,
    report.validationJunit,
  ]) {
    expect(write(batch)).toContain('a copying test');
  }
});

describe('untrusted text stays text', () => {
  test('in a validation', async () => {
    const [pack] = [leakingPack('a')];
    const { validations, ...batch } = await validateFiles({ 'a.json': pack });
    const findings = validations[0].findings.map((finding) => ({ ...finding, task_id: HOSTILE, message: HOSTILE }));
    const forged = { ...validations[0], file: `::warning::${HOSTILE}`, theme: HOSTILE, recorded: HOSTILE, findings };
    const hostile = {
      ...batch,
      validations: [forged],
      changes: { since: HOSTILE, unchanged: 0, deleted: [HOSTILE], edits: [] },
    };

    expect(workflowCommandsIn(report.validationGithub(hostile))).toMatchObject([
      { name: 'error', title: 'leak/stated-answer' },
    ]);
    const [markdown, sarif, junit] = [report.validationMarkdown, report.validationSarif, report.validationJunit].map(
      (write) => write(hostile),
    );
    const [text, json] = [
      report.withoutWorkflowCommands(report.batchText(hostile, { paint: report.painter(false) })),
      report.batchJson(hostile, true),
    ];
    expect([markdown, sarif, junit, text, json].flatMap(workflowCommandsIn)).toEqual([]);
    expect(JSON.parse(json).theme).toBe(HOSTILE);
    expect(tagsNotOurs(markdown)).toEqual([]);
    expect(readSarif(sarif).results[0].message.text).toMatch(/\[a\] \(https.*\{\{0\}\}/);
    expect(readJunit(junit).testsuite[0].testcase[1].failure['#text']).toContain('<img src=x> </failure>]]> &lt;');
    expect(junit).not.toMatch(/[\p{Surrogate}\uffff\0]/u);
  });

  test.each(['# a', '- a', '+ a', '1. a', '2) a', '> a', '---', '```', '    a', '[a]: b', '__a__', 'a_b_c', '*a*'])(
    'in Markdown: %j',
    (text) => expect(markdownToHtml(report.markdownText(text))).toBe(`<p>${text.trim().replace('>', '&gt;')}</p>\n`),
  );
});

describe('limits', () => {
  test('one pack cannot use up the annotations', async () => {
    const text = report.validationGithub(
      await validateFiles({
        'a.json': {
          ...products(60, { theme: 'a' }),
          tasks: [...leakingPack('a', 15).tasks, ...products(60, { theme: 'a' }).tasks.slice(18)],
        },
        'z.json': leakingPack('z'),
      }),
    );
    const errors = workflowCommandsIn(text).filter(({ name }) => name === 'error');
    expect([errors.length, errors.filter(({ file }) => file.endsWith('/z.json')).length]).toEqual([10, 1]);
    expect(text).toContain('6 more findings');
  });

  test('a summary and a SARIF log keep the worst, and say what they cut', async () => {
    const batch = await validateFiles({ 'a.json': leakingPack('a') });
    const [error] = batch.validations[0].findings;
    const warnings = Array.from({ length: 6000 }, () => ({ ...error, severity: 'warning', message: 'é'.repeat(100) }));
    batch.validations[0].findings = [...warnings, error];

    const markdown = report.validationMarkdown(batch, { all: true });
    expect(Buffer.byteLength(markdown)).toBeLessThan(1024 * 1024);
    expect(markdown).toMatch(/#### error .*Cut here/s);
    expect(report.validationMarkdown(batch)).toContain('and 5,997 more');
    const [{ results, invocations }] = JSON.parse(report.validationSarif(batch)).runs;
    expect([results.length, results[0].level]).toEqual([5000, 'error']);
    expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('1,001 more');
  });
});

describe('a run', () => {
  async function runOf(model, id) {
    const pack = products(6, { theme: model });
    pack.tasks[0] = { ...pack.tasks[0], id, meta: { class: id } };
    const replies = [
      ...repliesTo(pack, 'good'),
      ...repliesTo(pack, model),
      ...repliesTo(pack, 'good-but-cut').slice(1),
    ];
    replies[7].reply = '{"answer": -5}';
    const root = folder({ 'p.json': pack, 'replies/p.jsonl': jsonLines(replies) });
    return runPack(join(root, 'p.json'), { env: { SWARPH_HOME: root } });
  }

  test('as Markdown ranks only the complete models', async () => {
    const markdown = report.runMarkdown(await runOf(HOSTILE, HOSTILE));
    expect(markdown).toContain('| 1 | good | 100.0% |');
    expect(markdown).toContain('|  | good-but-cut | incomplete |  | 5/6 | 100.0% |');
    expect(markdown).toContain('no model was called');
    expect([...tagsNotOurs(markdown), ...workflowCommandsIn(markdown)]).toEqual([]);
  });

  test('as CSV has a row for each call, and no distance for one that did not run', async () => {
    const [header, ...rows] = readCsv(report.runCsv(await runOf('bad', 'a,"b"')));
    const cells = (row, ...names) => names.map((name) => rows[row][header.indexOf(name)]);
    expect(rows).toHaveLength(18);
    expect(cells(0, 'model', 'task_id', 'status', 'distance', 'cost_usd')).toEqual([
      'good',
      'a,"b"',
      'scored',
      '0',
      '',
    ]);
    expect(cells(7, 'answer')).toEqual(['-5']);
    expect(cells(12, 'model', 'status', 'distance')).toEqual(['good-but-cut', 'not-run', '']);
  });

  test.each(['=1+1', '+A1', '-A1', '@SUM(A1)', ' =A1', '\t=A1', 'a;=A1', 'a\n=A1', '＝A1', '::error::a', 'a##[group]'])(
    'as CSV holds no formula or command: %j',
    async (text) => {
      const csv = report.runCsv(await runOf(text, text));
      const cells = [',', ';'].flatMap((delimiter) => readCsv(csv, delimiter).flat());
      expect(cells.filter((cell) => /^\s*[-=+@＝]/.test(cell))).toEqual(['-5']);
      expect(workflowCommandsIn(csv)).toEqual([]);
    },
  );
});

test('each rule has the docs entry that the formats link to', () => {
  const sources = ['packs', 'bench'].flatMap((name) => {
    const source = join(ROOT, 'packages', name, 'src');
    const files = readdirSync(source, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
    return files.map((file) => readFileSync(join(source, file), 'utf8'));
  });
  const named = sources.join().match(/(?<=')(schema|leak|discrimination|calibration)\/[a-z-]+(?=')/g);
  const rules = new Set([...named, 'discrimination/not-run', 'calibration/not-run']);
  const hasEntry = (rule) => readFileSync(join(ROOT, ruleDocs(rule).split('#')[0]), 'utf8').includes(`\n### ${rule}\n`);
  expect(rules.size).toBeGreaterThan(50);
  expect([...rules].filter((rule) => !hasEntry(rule))).toEqual([]);
});

describe('a registry', () => {
  const warningsOf = ({ validations }) =>
    validations.map(({ findings }) =>
      findings.filter(({ severity }) => severity === 'warning').map(({ rule }) => rule),
    );

  test('warns of a name that is not its slug, and of a repeated theme', async () => {
    const root = folder({
      'cafe_menu.json': sound('Café menu'),
      'copy.json': sound('Cafe\u0301 menu'),
      'x.json': sound('X'),
    });
    expect(warningsOf(await validatePacks([root], {}))).toEqual([
      ['schema/repeated-theme'],
      ['schema/file-name', 'schema/repeated-theme'],
      [],
    ]);
    expect(warningsOf(await validatePacks([join(root, 'copy.json')], {}))).toEqual([[]]);
  });

  test('is read offline from its recorded replies, even when models are named', async () => {
    const pack = products(20);
    const files = { 'products.json': pack, 'replies/products.jsonl': jsonLines(repliesTo(pack, 'good', 'bad')) };
    const { validations } = await validateFiles(files, { offline: true, referenceModels: 'a,b' });
    expect(validations[0].gates.discrimination).toBe('pass');
  });
});

describe('--changed-since', () => {
  const registry = (...names) => Object.fromEntries(names.map((name) => [`packs/${name}.json`, sound(name)]));
  async function changedIn(root, since = 'main', target = 'packs') {
    const { validations, changes, failure } = await validatePacks([join(root, target)], { changedSince: since });
    const nameOf = (file) => file.slice(root.length + '/packs/'.length, -'.json'.length);
    return {
      names: validations.map(({ file }) => nameOf(file)),
      deleted: changes?.deleted.map(nameOf),
      failure,
      validations,
    };
  }

  test('takes what the branch touched, committed or not, and not what main did since', async () => {
    const replies = jsonLines(repliesTo(sound('a'), 'good'));
    const { root, git, write, commit } = packBranch({
      ...registry('same', 'edited', 'moved', 'gone', 'rerecorded', 'unrecorded', 'dirty', 'on_main', 'ü "same"\n'),
      'packs/replies/same.jsonl': replies,
      'packs/replies/unrecorded.jsonl': replies,
    });
    git('checkout', 'main');
    commit({ 'packs/on_main.json': sound('other') });
    git('checkout', 'change');
    git('mv', 'packs/moved.json', 'packs/renamed.json');
    git('rm', 'packs/gone.json', 'packs/replies/unrecorded.jsonl');
    commit({ 'packs/edited.json': sound('new'), 'packs/replies/rerecorded.jsonl': replies, ...registry('-é *\t') });
    write({ 'packs/dirty.json': sound('same'), ...registry('untracked') });
    symlinkSync('on_main.json', join(root, 'packs/link.json'));

    const { names, deleted, validations } = await changedIn(root);
    expect(names).toEqual(['-é *\t', 'dirty', 'edited', 'link', 'renamed', 'rerecorded', 'unrecorded', 'untracked']);
    expect(deleted).toEqual(['gone', 'moved']);
    expect(validations[1].warnings.join()).toContain('is also that of same.json');
    expect((await changedIn(root, 'main', 'packs/same.json')).names).toEqual([]);
    expect(await changedIn(root, 'main', 'packs/gone.json')).toMatchObject({ names: [], deleted: ['gone'] });
    expect((await changedIn(root, 'main', 'packs/never.json')).validations).toMatchObject([{ outcome: 'not-run' }]);
  });

  test('takes a folder that is new, and passes over line ends that git converted', async () => {
    const { root, git, commit } = packBranch({ ...registry('a'), '.gitattributes': '*.json text eol=crlf' });
    rmSync(join(root, 'packs/a.json'));
    git('checkout', '.');
    commit({ 'other/b.json': sound('b') });
    expect(readFileSync(join(root, 'packs/a.json'), 'utf8')).toContain('\r\n');
    expect([(await changedIn(root)).names, (await changedIn(root, 'main', 'other')).names]).toEqual([[], ['b']]);
  });

  test('takes every pack when the replies that are named have changed', async () => {
    const { root, write } = packBranch({ ...registry('a'), 'named.jsonl': '' });
    const countWith = async (replies) =>
      (await validatePacks([join(root, 'packs')], { changedSince: 'main', replies })).validations.length;
    expect(await countWith(join(root, 'named.jsonl'))).toBe(0);
    write({ 'named.jsonl': jsonLines(repliesTo(sound('a'), 'good')) });
    expect(await countWith(join(root, 'named.jsonl'))).toBe(1);
  });

  test('has no verdict without a merge base', async () => {
    const { root, git, commit } = packBranch(registry('a'));
    commit(registry('b'));
    git('clone', '--depth=1', '--no-single-branch', `file://${root}`, 'shallow');
    expect((await changedIn(join(root, 'shallow'), 'origin/main')).failure).toContain('fetch-depth: 0');
    expect((await changedIn(root, 'mian')).failure).toContain('"mian"');
    expect((await changedIn(root, '--all')).failure).toContain('"--all"');
    expect((await changedIn(folder(registry('a')))).failure).toContain('not a git repository');
    git('checkout', '--orphan', 'unrelated');
    commit();
    expect((await changedIn(root)).failure).toContain('no history in common');
  });

  test('through the CLI, prints one format and writes them all', async () => {
    const { root: cwd, commit } = packBranch(registry('a'));
    const validate = (...flags) => swarph(['bench', 'validate', '--changed-since', ...flags], { cwd });
    expect(await validate('main', '--json')).toMatchObject({ code: 0, json: [] });
    expect(await validate('nope', '--format', 'json')).toMatchObject({ code: 2, json: { ok: false } });

    commit({ 'packs/b #1.json': leakingPack('b 1') });
    const { code, stdout } = await validate('main', '--format', 'sarif', '--out', 'out');
    expect([code, readSarif(stdout).results[0].locations[0].physicalLocation.artifactLocation.uri]).toEqual([
      1,
      'packs/b%20%231.json',
    ]);
    expect(readFileSync(join(cwd, 'out/validation.sarif'), 'utf8')).toBe(stdout);
    expect(readdirSync(join(cwd, 'out'))).toHaveLength(4);
  });
});

test("--out replaces an earlier validation's reports, and not a dataset's split of the same name", async () => {
  const split = '[{"question": "Why?"}]';
  const cwd = folder({ 'p.json': sound('sound'), 'data/validation.json': split });
  const validate = (...flags) => swarph(['bench', 'validate', 'p.json', '--out', 'data', ...flags], { cwd });
  expect(await validate()).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
  expect(readFileSync(join(cwd, 'data/validation.json'), 'utf8')).toBe(split);
  expect([(await validate('--force')).code, (await validate()).code]).toEqual([0, 0]);
});
