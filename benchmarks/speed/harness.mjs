// What the speed benchmarks share: timed processes, scratch packs, and a server that answers after a set delay.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli.js');

const scratch = mkdtempSync(join(tmpdir(), 'swarph-speed-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(scratch, 'run-'));

/** Runs Node to its end, with no inherited settings. A failure must never pass for a quick run. */
export async function timed(args, env = {}) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, {
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  if (code !== 0) throw new Error(`node ${args.join(' ')} ended with ${code}: ${stderr}`);
  return { ms: performance.now() - startedAt, stderr };
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export function packFile(pack) {
  const file = join(newFolder(), 'pack.json');
  writeFileSync(file, JSON.stringify(pack));
  return file;
}

export function doublingPack(count) {
  const tasks = Array.from({ length: count }, (_, index) => ({
    id: `task-${index}`,
    type: 'numeric',
    prompt: `Double ${2 * index + 1}. Reply ONLY with JSON: {"answer": <number>}`,
    expected: 4 * index + 2,
  }));
  return packFile({ theme: 'doubling', system: 'You do arithmetic.', tasks });
}

function chatReply(content) {
  const usage = { prompt_tokens: 30, completion_tokens: 6, total_tokens: 36 };
  const message = { role: 'assistant', content };
  return JSON.stringify({ choices: [{ index: 0, finish_reason: 'stop', message }], usage });
}

export function slowServer({ delayMs = 0, padding = 0, onRequest = () => {} }) {
  const reply = chatReply(`${'word '.repeat(padding / 5)}{"answer": 2}`);
  return serve((request, response) => {
    const send = () => response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
    onRequest();
    request.resume().on('end', () => (delayMs > 0 ? setTimeout(send, delayMs) : send()));
  });
}

/** A server that answers at once, with what `script` makes of the request's body. */
export function scriptedServer(script) {
  return serve(async (request, response) => {
    const reply = chatReply(script(await text(request)));
    response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
  });
}

/** Gives the environment that points swarph at the server. */
async function serve(listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`, OPENAI_API_KEY: 'none' };
}
