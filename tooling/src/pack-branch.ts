import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folder } from './folder.ts';
import { ASK_FOR_JSON, products } from './packs.ts';

/** A pack whose first `leaks` tasks state their answers. */
export function leakingPack(theme: string, leaks = 1) {
  const pack = products(leaks + 3, { theme });
  const leaking = (task) => ({
    ...task,
    prompt: task.prompt.replace(ASK_FOR_JSON, ` The answer is ${task.expected}.$&`),
  });
  return { ...pack, tasks: pack.tasks.map((task, index) => (index < leaks ? leaking(task) : task)) };
}

/** A repository with `files` committed on `main`, and a new branch checked out. */
export function packBranch(files: Record<string, unknown>) {
  const root = folder(files);
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd: root,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const write = (changes: Record<string, unknown>) => {
    for (const [name, content] of Object.entries(changes)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
    }
  };
  const commit = (changes: Record<string, unknown> = {}) => {
    write(changes);
    git('add', '--all');
    git('commit', '--allow-empty', '-m', 'Change');
  };
  git('init', '--initial-branch=main');
  commit();
  git('checkout', '-b', 'change');
  return { root, git, write, commit };
}
