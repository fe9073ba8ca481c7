// Prints a table that sets the usual size of a job beside ten times that. Build first.
// Words as arguments choose the jobs whose names have them.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, ROOT, newFolder, packFile, scriptedServer, timed } from './harness.mjs';

const MODELS = ['first', 'second', 'third'];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

let seed = 1;
const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
const word = () => times(2 + random(2), () => 'bdklmnprst'[random(10)] + 'aeiou'[random(5)]).join('');
const words = (count) => times(count, word).join(' ');

/** A passage, a question and four options, which takes every gate through its whole work. */
function readingTask(index) {
  const options = times(4, (place) => `${'ABCD'[place]}. ${words(4)}`);
  const prompt = [times(5, () => `${words(15)}.`).join(' '), `Which ${words(8)}?`, ...options].join('\n');
  return { id: `q${index}`, type: 'categorical', prompt, expected: 'ABCD'[random(4)], choices: ['A', 'B', 'C', 'D'] };
}

function validation(count) {
  const pack = { theme: 'reading', system: 'Reply as {"answer": "LETTER"}.', tasks: times(count, readingTask) };
  return ['bench', 'validate', packFile(pack)];
}

/** A pack of these tasks, and each model's recorded reply to each. */
function recordedRun(tasks, replyTo, settings = {}) {
  const replies = join(newFolder(), 'replies.jsonl');
  const rows = MODELS.flatMap((model) => tasks.map((task) => ({ model, task_id: task.id, ...replyTo(task) })));
  writeFileSync(replies, rows.map((row) => JSON.stringify(row)).join('\n'));
  return ['bench', 'run', '--pack', packFile({ theme: 'shop', ...settings, tasks }), '--replies', replies];
}

function toolCalls(count) {
  const properties = { item: { type: 'string' }, count: { type: 'integer' } };
  const tools = times(5, (index) => ({ name: `order_${index}`, parameters: { type: 'object', properties } }));
  const call = (item) => ({ name: `order_${random(5)}`, arguments: { item, count: 1 + random(9) } });
  const tasks = times(count, (index) => {
    const item = words(2);
    return { id: `q${index}`, type: 'tool_call', prompt: `${words(20)}: ${item}?`, expected: [call(item)] };
  });
  const replyTo = ({ expected }) => ({ reply: '', tool_calls: random(3) > 0 ? expected : [call(word())] });
  return recordedRun(tasks, replyTo, { tools });
}

function checks(count) {
  const tasks = times(count, (index) => ({
    id: `q${index}`,
    type: 'checks',
    prompt: `${words(20)}?`,
    expected: [{ contains: word() }, { regex: '^- ', min: 2 }, { words: { max: 80 } }],
  }));
  return recordedRun(tasks, ({ expected }) => ({
    reply: `- ${words(30)} ${expected[0].contains}\n- ${words(random(60))}`,
  }));
}

/** The critic passes its controls, and calls every task clean. */
const criticServer = await scriptedServer((body) => {
  const quote = ['starts with', 'es siete', 'forty-two'].find((control) => body.includes(control));
  return JSON.stringify(quote ? { verdict: 'leak', quote } : { verdict: 'clean', quote: '' });
});

/** Saves one run of 200 tasks, and copies it. */
async function history(count, env) {
  await timed([CLI, ...toolCalls(200)], env);
  const runs = join(env.SWARPH_HOME, 'runs');
  const [saved] = readdirSync(runs);
  for (let copy = 1; copy < count; copy += 1) {
    const id = saved.replace(/\w{4}$/, copy.toString(16).padStart(4, '0'));
    cpSync(join(runs, saved), join(runs, id), { recursive: true });
  }
  return ['bench', 'runs', '--pack', 'shop', '--last', String(count)];
}

function audit(count) {
  const folder = newFolder();
  const tasks = times(count, readingTask);
  for (const model of MODELS) {
    const samples = tasks.map(({ id, prompt, expected }) => {
      const letter = random(3) > 0 ? expected : 'ABCD'[random(4)];
      const message = { role: 'assistant', content: `${words(60)}.\n\nANSWER: ${letter}` };
      const scores = { answer: { value: letter === expected ? 'C' : 'I' } };
      return {
        id,
        epoch: 1,
        input: prompt,
        target: expected,
        messages: [],
        output: { choices: [{ message }] },
        scores,
      };
    });
    const log = { status: 'success', eval: { task: 'reading', model }, samples };
    writeFileSync(join(folder, `${model}.json`), JSON.stringify(log));
  }
  return ['bench', 'audit', folder];
}

/** Each commit fixes one file, and adds its test. The tests take no time, so that swarph's own is measured. */
function mining(count) {
  const folder = newFolder();
  const identity = ['-c', 'user.name=benchmark', '-c', 'user.email=benchmark@example.invalid'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: folder });
  function commit(message, files) {
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    git('add', '.');
    git('commit', '--quiet', '--message', message);
  }
  git('init', '--quiet');
  mkdirSync(join(folder, 'test'));
  commit(
    'Start',
    times(count, (index) => [`part${index}.sh`, 'VALUE=0\n']),
  );
  for (let index = 0; index < count; index += 1) {
    commit(`The value of part ${index} is always zero`, [
      [`part${index}.sh`, 'VALUE=1\n'],
      [`test/check${index}.sh`, `. ./part${index}.sh; [ $VALUE = 1 ] || printf 'not '; echo ok - value\n`],
    ]);
  }
  const flags = ['--test-command', 'sh {files}', '--sandbox', 'none', '--limit', String(count)];
  return ['swe', 'mine', '--path', folder, '--out', join(newFolder(), 'instances.jsonl'), ...flags];
}

const JOBS = [
  { name: 'validate, tasks', prepare: validation, usual: 2000 },
  { name: 'tool calls of three models, tasks', prepare: toolCalls, usual: 2000 },
  { name: 'checks of three models, tasks', prepare: checks, usual: 2000 },
  { name: 'critic, tasks', prepare: (count) => [...validation(count), '--critic-model', 'm'], usual: 500 },
  { name: 'history, runs', prepare: history, usual: 30 },
  { name: 'audit of three models, tasks', prepare: audit, usual: 2000 },
  { name: 'mine, instances', prepare: mining, usual: 30 },
];

const chosen = process.argv.slice(2);
for (const { name, prepare, usual } of JOBS) {
  if (chosen.length > 0 && !chosen.some((part) => name.includes(part))) continue;
  for (const count of [usual, 10 * usual]) {
    const env = { ...criticServer, SWARPH_HOME: newFolder() };
    const command = await prepare(count, env);
    const { ms, stderr } = await timed(
      ['--require', join(ROOT, 'benchmarks/speed/peak-memory.cjs'), CLI, ...command],
      env,
    );
    const megabytes = /peak (\d+) kB/.exec(stderr)[1] / 1024;
    console.log(`${name} ${count}: ${(ms / 1000).toFixed(1)} s, peak ${megabytes.toFixed(0)} MB`);
  }
}
