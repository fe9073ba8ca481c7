// Lets a program on the host run commands in the sandbox. It is an MCP server with one tool, on a Unix socket.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type Socket, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { VERSION, shellQuote } from '@swarph/base';
import { at, parseJson, textAt } from '../json.ts';
import type { CommandOutcome } from '../request.ts';

const TOOL = {
  name: 'bash',
  description:
    "Run a bash command in the repository's root, with the project's dependencies. Each call is a new shell, with no network.",
  inputSchema: { type: 'object', properties: { command: { type: 'string' } }, required: ['command'] },
};

const METHOD_NOT_FOUND = -32_601;

/** Joins standard input and output to the socket, as programs start their MCP servers that way. */
const RELAY = `const socket = require('node:net').connect(process.argv[2]);
process.stdin.pipe(socket).pipe(process.stdout);
socket.on('close', () => process.exit());`;

/** Takes a command as its only argument, or last after `-c`, so that it can replace a shell or a sandbox. */
const EXEC = `const [socketPath, ...args] = process.argv.slice(2);
const [before, flag, command] = [args.at(-3), args.at(-2), args.at(-1)];
const isShellCall = /^-l?c$/.test(flag) && (before === undefined || /(^|\\/)(ba)?sh$/.test(before));
if (args.length !== 1 && !isShellCall) {
  console.error("Put the whole command in quotes: swarph-exec 'COMMAND'");
  process.exit(2);
}
const socket = require('node:net').connect(socketPath);
socket.write(JSON.stringify({ id: 1, method: 'swarph/exec', params: { command } }) + '\\n');
process.exitCode = 1;
require('node:readline').createInterface(socket).once('line', (line) => {
  const { output, exitCode } = JSON.parse(line).result;
  process.stdout.write(output);
  process.exitCode = exitCode;
  socket.end();
});`;

export interface CommandServer {
  /** A program that serves the tool on its standard input and output. */
  mcpServer: string;
  /** A program that runs one command, and ends with its exit code. */
  exec: string;
  /** Those that were run, in order. */
  commands: string[];
  /** Aborted if the sandbox itself fails, which is never the model's result. */
  signal: AbortSignal;
}

/** `folder` gets the socket and the two programs. Commands take turns, and the last has ended when this returns. */
export async function withCommandServer<Result>(
  folder: string,
  run: (command: string) => Promise<CommandOutcome>,
  use: (server: CommandServer) => Promise<Result>,
): Promise<Result> {
  const socketPath = join(folder, 'socket');
  const sockets = new Set<Socket>();
  const failure = new AbortController();
  const commands: string[] = [];
  let lastTurn: Promise<unknown> = Promise.resolve();
  let isOpen = true;

  function runInTurn(command = ''): Promise<CommandOutcome> {
    const turn = lastTurn.then(() => {
      if (!isOpen) return { output: '', exitCode: 1 };
      commands.push(command);
      return run(command);
    });
    lastTurn = turn.catch((error: unknown) => failure.abort(error));
    return turn;
  }

  const server = createServer((socket) => {
    sockets.add(socket);
    // A program may be killed in the middle of a command.
    const lines = createInterface(socket).on('error', () => {});
    socket.on('error', () => {});
    lines.on('line', (line) => {
      const request = parseJson(line);
      const id = at(request, 'id');
      if (id === undefined) return;
      answer(request, runInTurn).then(
        (response) => socket.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...response })}\n`),
        () => socket.destroy(),
      );
    });
  });
  const mcpServer = writeProgram(join(folder, 'swarph-mcp'), RELAY, socketPath);
  const exec = writeProgram(join(folder, 'swarph-exec'), EXEC, socketPath);
  await once(server.listen(socketPath), 'listening');
  try {
    return await use({ mcpServer, exec, commands, signal: failure.signal });
  } finally {
    isOpen = false;
    server.close();
    for (const socket of sockets) socket.destroy();
    await lastTurn;
  }
}

async function answer(request: unknown, run: (command?: string) => Promise<CommandOutcome>): Promise<object> {
  const params = at(request, 'params');
  switch (textAt(request, 'method') ?? '') {
    case 'initialize': {
      const serverInfo = { name: 'swarph', version: VERSION };
      return { result: { protocolVersion: at(params, 'protocolVersion'), capabilities: { tools: {} }, serverInfo } };
    }
    case 'ping':
      return { result: {} };
    case 'tools/list':
      return { result: { tools: [TOOL] } };
    case 'tools/call': {
      const { output, exitCode } = await run(textAt(params, 'arguments', 'command'));
      return { result: { content: [{ type: 'text', text: `${output}\n[exit code ${exitCode}]` }] } };
    }
    case 'swarph/exec':
      return { result: await run(textAt(params, 'command')) };
    default:
      return { error: { code: METHOD_NOT_FOUND, message: 'Method not found' } };
  }
}

function writeProgram(path: string, source: string, socketPath: string): string {
  writeFileSync(`${path}.cjs`, source);
  const words = [process.execPath, `${path}.cjs`, socketPath].map(shellQuote).join(' ');
  writeFileSync(path, `#!/bin/sh\nexec ${words} "$@"\n`, { mode: 0o755 });
  return path;
}
