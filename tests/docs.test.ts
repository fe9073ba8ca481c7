import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { EXAMPLE_MODELS } from '../packages/models/src/index.ts';
import {
  ROOT,
  answer,
  chatServer,
  cleanEnv,
  folder,
  jsonLines,
  products,
  repliesTo,
  swarph,
} from '../tooling/src/index.ts';
import { listCommands } from '../tooling/src/commands.ts';
import { httpServer } from '../tooling/src/http-server.ts';
import { PAGES, anchorsOn, blocksOn, commandsIn, commandsOn, linksOn, readPage } from '../tooling/src/manual.ts';
import { workbook } from '../tooling/src/workbook.ts';

test.each(PAGES)('the links on %s lead somewhere', (page) => {
  const broken = linksOn(page).filter((link) => {
    if (/^https?:/.test(link)) return false;
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOn(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  expect(['README.md', ...linksOn('README.md')]).toEqual(expect.arrayContaining(PAGES));
});

test('every rule is in the manual', () => {
  const gates =
    'schema|leak|discrimination|calibration|execution|scaffold|duplicates|config|readme|tests|runtime|model';
  const rules = ['packs', 'bench', 'swe', 'agent']
    .map((name) => join(ROOT, 'packages', name, 'src'))
    .flatMap((source) => readdirSync(source, { recursive: true }).map((name) => join(source, name)))
    .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts'))
    .flatMap((file) => readFileSync(file, 'utf8').match(new RegExp(`(?<=')(${gates})/[a-z-]+(?=')`, 'g')) ?? []);
  const manual = PAGES.map(readPage).join('\n');
  expect(rules.length).toBeGreaterThan(50);
  expect([...new Set(rules)].filter((rule) => !manual.includes(rule))).toEqual([]);
});

test('every example, in the manual and in the help, names a command and flags that exist', async () => {
  const helps = new Map((await listCommands()).map(({ name, help }) => [name, help]));
  const examples = [
    ...PAGES.flatMap((page) => [...commandsOn(page, 'code'), ...commandsOn(page, 'codespan')]),
    ...[...helps.values()].flatMap(commandsIn),
  ];
  const wrong = examples.filter((words) => {
    const help = helps.get(words.slice(0, 2).join(' ')) ?? helps.get(words[0]);
    const flags = words.filter((word) => word.startsWith('--'));
    return !help || flags.some((flag) => !new RegExp(`^ +(-[\\w-]+, )?${flag}[\\s,]`, 'm').test(help));
  });
  expect(wrong.map((words) => words.join(' '))).toEqual([]);
});

/** A project with the files that examples name, and a scripted server in place of every provider. */
async function exampleProject() {
  const pack = products(12);
  const cwd = folder({
    'pack.json': pack,
    'my_pack.json': pack,
    'replies.jsonl': jsonLines(repliesTo(pack, 'good', 'bad')),
    'shipping.json': blocksOn('CONTRIBUTING.md', 'json')[0],
    'bugs.jsonl': jsonLines([JSON.parse(blocksOn('docs/reference/instances.md', 'json')[0])]),
    'questions.xlsx': await workbook({
      Sheet1: [['question', 'answer'], ...pack.tasks.map((task) => [task.prompt, task.expected])],
    }),
    '.home/swarph/prices.json': {
      version: 1,
      fetched_at: new Date().toISOString(),
      prices: Object.fromEntries(
        Object.values(EXAMPLE_MODELS).map((id) => [`openai/${id}`, { in_per_mtok: 1, out_per_mtok: 2 }]),
      ),
    },
  });
  const { url, env } = await chatServer(() => answer(1));
  return { cwd, env: { ...env, OLLAMA_BASE_URL: url } };
}

/** These need more than a chat server. */
const NEEDS_MORE = [
  /--changed-since|--refresh|--queue|swarm|:(claude|codex|copilot)/, // a remote, a queue or an agent program
  /\bdiff\b|\baudit\b/, // an earlier run, or logs
  /--judge|--critic-model/, // a model that passes the controls
  /\blite\b|hf:|gsm8k|BFCL|ifeval|promptfoo|worked\.jsonl/, // someone else's data
  /bugs\.jsonl/, // instances mined from the reader's repository
  /THEME|--system \w+\.txt/, // a name or a file of the reader's
  /rates\.|app:application/, // the earlier steps of a guide, which has a test of its own
];
const runsHere = (words) =>
  (words[0] === 'bench' || words.includes('--dry-run')) && !NEEDS_MORE.some((need) => need.test(words.join(' ')));

test.for(PAGES.filter((page) => commandsOn(page, 'code').some(runsHere)))('the examples on %s run', async (page) => {
  const project = await exampleProject();
  mkdirSync(join(project.cwd, 'packs'));
  cpSync(join(ROOT, 'packs/arithmetic_demo.json'), join(project.cwd, 'packs/arithmetic_demo.json'));
  for (const words of commandsOn(page, 'code').filter(runsHere)) {
    const { code, stderr } = await swarph(words, project);
    // The demo pack has no replies, so `--strict` cannot check it.
    expect(code, `${words.join(' ')}\n${stderr}`).toBe(words.includes('--strict') ? 2 : 0);
  }
});

test("the README's output is what swarph prints", async () => {
  const [defects, board, pairs] = blocksOn('README.md', 'text');
  const cwd = folder({ 'tickets.json': blocksOn('README.md', 'json')[0] });
  expect((await swarph(['bench', 'validate', 'tickets.json'], { cwd })).stdout).toContain(defects);
  const { stdout } = await swarph(['bench', 'run', '--pack', 'support_triage'], { cwd: ROOT, env: cleanEnv(folder()) });
  expect(stdout).toContain(board);
  expect(stdout).toContain(pairs);
});

test('the guide to a first pack can be followed', async () => {
  const page = 'docs/guides/first-pack.md';
  const project = await exampleProject();
  const [pack, table] = ['rates.json', 'rates.csv'].map((name) => join(project.cwd, name));
  const [defect, gates] = blocksOn(page, 'text');
  const [importing, validating, , running, comparing, adding] = commandsOn(page, 'code');
  writeFileSync(table, blocksOn(page, 'csv')[0]);
  const { code, stderr } = await swarph(importing, project);
  expect([code, stderr]).toEqual([1, expect.stringContaining(defect.trim())]);
  writeFileSync(pack, readFileSync(pack, 'utf8').replace(' It comes to $11.50.', ''));
  expect((await swarph(validating, project)).stdout).toContain(gates);
  for (const name of ['old.txt', 'new.txt']) writeFileSync(join(project.cwd, name), `The ${name} system text.`);
  // The price table does not hold for the scripted server.
  for (const words of [[...running, '--allow-unpriced'], comparing, adding])
    expect((await swarph(words, project)).code).toBe(0);
  expect(existsSync(join(project.cwd, 'packs/replies/rates.jsonl'))).toBe(true);
});

test('the guide to an application in CI can be followed, and catches a regression', async () => {
  const page = 'docs/guides/application-in-ci.md';
  const pack = products(12);
  let isBroken = false;
  const answerTo = ({ question }) => (isBroken ? -1 : pack.tasks.find((task) => task.prompt === question).expected);
  const { url } = await httpServer((request, response) => {
    void json(request).then((body) => response.end(JSON.stringify({ answer: answerTo(body) })));
  });
  const cwd = folder();
  const [init, before, after, diff] = commandsOn(page, 'code');
  expect((await swarph(init, { cwd })).code).toBe(0);
  expect(existsSync(join(cwd, 'packs/support.json'))).toBe(true);
  writeFileSync(join(cwd, 'packs/support.json'), JSON.stringify(pack));
  writeFileSync(join(cwd, 'providers.toml'), blocksOn(page, 'toml')[0].replace('http://127.0.0.1:3000', url));
  writeFileSync(join(cwd, 'baseline.json'), (await swarph(before, { cwd })).stdout);
  isBroken = true;
  writeFileSync(join(cwd, 'after.json'), (await swarph(after, { cwd })).stdout);
  expect(await swarph(diff, { cwd })).toMatchObject({ code: 1, stdout: expect.stringContaining('100.0% → 0.0%') });
});

test("CONTRIBUTING's pack installs", async () => {
  const { cwd } = await exampleProject();
  expect((await swarph(['bench', 'add', 'shipping.json'], { cwd })).code).toBe(0);
  expect(existsSync(join(cwd, 'packs/shipping_rates.json'))).toBe(true);
});

test.each([
  ['right', '(prompt) => pack.tasks.find((task) => task.prompt === prompt).expected', 0],
  ['wrong', "() => 'BILLING'", 1],
])("the library's vitest example judges an application that is %s", (_, routeTicket, exitCode) => {
  const pack = readFileSync(join(ROOT, 'packs/support_triage.json'), 'utf8');
  const cwd = folder({
    'app.test.js': blocksOn('docs/reference/library.md', 'js')[1],
    'app.js': `const pack = ${pack};\nexport const routeTicket = ${routeTicket};`,
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/swarph-bench'));
  symlinkSync(join(ROOT, 'node_modules/vitest'), join(cwd, 'node_modules/vitest'));
  const { status, stdout } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run'], {
    cwd,
    env: cleanEnv(cwd, { NO_COLOR: '1' }),
    encoding: 'utf8',
  });
  expect([status, stdout]).toEqual([exitCode, expect.stringMatching(exitCode ? /Tests +1 failed/ : /Tests +1 passed/)]);
});

test("the library's example runs", () => {
  const cwd = folder({ 'example.mjs': blocksOn('docs/reference/library.md', 'js')[0] });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/swarph-bench'));
  symlinkSync(join(ROOT, 'packs'), join(cwd, 'packs'));
  const output = execFileSync(process.execPath, ['example.mjs'], { cwd, env: cleanEnv(cwd), encoding: 'utf8' });
  expect(output).toMatch(/parse_ok: true[^]*schema: 'pass'[^]*granite/);
});
