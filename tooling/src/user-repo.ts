import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type ChatCall, type ScriptedReply, chatServer } from './chat-server.ts';
import { swarph } from './cli.ts';
import { folder } from './folder.ts';
import { type RepoFiles, gitRepo } from './git-repo.ts';

/** Shell scripts, as they start far sooner than any test runner. The price is wrong, so the test fails. */
export const SHOP: RepoFiles = {
  'src/price.sh': 'echo 1\n',
  'tests/price.sh': 'test "$(sh src/price.sh)" = 2\n',
  'notes.txt': 'notes\n',
  '.gitignore': '*.log\n',
};
export const VERIFY = ['--verify', 'sh tests/price.sh'];
export const MEND = 'echo "echo 2" > src/price.sh';

/** Every byte, mode and time of change under a folder, `.git` included. */
export function fingerprint(root: string): Record<string, string> {
  const entries = readdirSync(root, { recursive: true, encoding: 'utf8' }).map((name) => {
    const stats = lstatSync(join(root, name));
    const content = stats.isFile() ? readFileSync(join(root, name)) : '';
    return [name, `${stats.mode} ${stats.mtimeMs} ${createHash('sha256').update(content).digest('hex')}`];
  });
  return Object.fromEntries(entries);
}

/** A user's repository, and the built CLI pointed at it from elsewhere. */
export function userRepo(files: RepoFiles = SHOP) {
  const repo = gitRepo(files);
  const cwd = folder();
  const run = (args: string[], env?: Record<string, string>) => swarph([...args, '--path', repo.path], { cwd, env });
  return { ...repo, cwd, run };
}

export const isFirstTurn = ({ body }: ChatCall): boolean => !body.messages.some(({ role }) => role === 'assistant');

export const runs = (command: string): ScriptedReply => ({ tool: 'bash', input: { command } });

/** A model that runs one command, and from then on only says the same thing. */
export const modelThatRuns = (command: string, lastWords: string = 'Done.') =>
  chatServer((call) => (isFirstTurn(call) ? runs(command) : { content: lastWords }));
