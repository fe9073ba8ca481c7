import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';
import { chatServer, lacking, products, swarph } from '../tooling/src/index.ts';
import { shellInstance } from '../tooling/src/instances.ts';
import { queueWorker, redisServer, until } from '../tooling/src/queue.ts';

const reason = lacking('redis');
export const withRedis = (name, tests) => describe.skipIf(reason)(reason ? `${name} (${reason})` : name, tests);

const FIX = { tool: 'bash', input: { command: 'echo NEW=1 OLD=1 > lib.sh' } };
const LOOK = { tool: 'bash', input: { command: 'cat lib.sh' } };
export const priced = (reply) => ({
  ...reply,
  usage: { prompt_tokens: 40, completion_tokens: 10, total_tokens: 50, cost: 0.25 },
});
/** Replies depend on the dialogue alone, so that any worker can take it up at any point. */
export function agent({ model, body }) {
  const moves = model === 'v/wise' ? [LOOK] : [LOOK, FIX];
  return priced(moves[body.messages.filter(({ role }) => role === 'assistant').length] ?? { content: 'NEW is 0.' });
}

/** A Redis, a model and a submitter that has no key. `cwd` holds a pack and an instance. */
export async function scene(script, { tasks = 6, tls = false, stallSeconds = 30 } = {}) {
  const [redis, server] = await Promise.all([redisServer({ tls }), chatServer(script)]);
  const { cwd, instance } = shellInstance();
  writeFileSync(join(cwd, 'pack.json'), JSON.stringify(products(tasks)));
  const trust = tls ? { NODE_EXTRA_CA_CERTS: redis.certificate } : {};
  const worker = (...flags) => queueWorker(redis.url, { ...server.env, ...trust }, '--sandbox', 'none', ...flags);
  function submit(...args) {
    let child;
    const ended = swarph([...args, '--json', '--queue', redis.url, '--stall-timeout', String(stallSeconds)], {
      cwd,
      env: trust,
      onStart: (started) => (child = started),
    });
    return Object.assign(ended, { kill: () => (child.kill('SIGKILL'), ended) });
  }
  const isCleared = () => until(() => redis.command('dbsize') === '0');
  return { ...server, redis, cwd, instance, worker, submit, isCleared };
}

/** A promise that the test resolves, with `open`. */
export function gate() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}

export const BENCH = ['bench', 'run', '--pack', 'pack.json', '--models'];
export const SOLVE = ['swe', 'run', '--instances', 'instances.jsonl', '--model', 'v/light'];
export const GRADE = ['swe', 'grade', '--instances', 'instances.jsonl', '--predictions', 'gold'];

export const stepsIn = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
