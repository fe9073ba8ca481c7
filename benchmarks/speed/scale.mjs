// Prints a table that sets the usual size of a job beside ten times that. Build first.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, ROOT, newFolder, packFile, timed } from './harness.mjs';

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

/** Each commit mends one file, and adds its test. The tests take no time, so that swarph's own is measured. */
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
  { name: 'audit of three models, tasks', prepare: audit, usual: 2000 },
  { name: 'mine, instances', prepare: mining, usual: 30 },
];

for (const { name, prepare, usual } of JOBS) {
  for (const count of [usual, 10 * usual]) {
    const args = ['--require', join(ROOT, 'benchmarks/speed/peak-memory.cjs'), CLI, ...prepare(count)];
    const { ms, stderr } = await timed(args, { SWARPH_HOME: newFolder() });
    const megabytes = /peak (\d+) kB/.exec(stderr)[1] / 1024;
    console.log(`${name} ${count}: ${(ms / 1000).toFixed(1)} s, peak ${megabytes.toFixed(0)} MB`);
  }
}
