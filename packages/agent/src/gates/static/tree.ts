import { MEGABYTE } from '@swarph/base';
import { type GitOptions, type Workspace, git, shellQuote, splitAtNul, tryGit } from '@swarph/workspace';

/** The repository with the patch applied. Gates look here only to judge what the patch adds. */
export interface Tree {
  paths(): Promise<string[]>;
  /** The text files that hold this text, in any letter case. */
  filesWith(text: string): Promise<string[]>;
  /** The lines of text files that match an extended regular expression. */
  linesMatching(pattern: string): Promise<Match[]>;
  read(path: string): Promise<string>;
}

export interface Match {
  path: string;
  line: number;
  text: string;
}

/** Reads what `git grep -nz` prints. */
function parseMatches(output: string): Match[] {
  return output
    .split('\n')
    .filter(Boolean)
    .map((record) => {
      const [path = '', line, text = ''] = record.split('\0');
      return { path, line: Number(line), text };
    });
}

export function openTree(workspace: Workspace): Tree {
  const run = async (script: string): Promise<string> =>
    (await workspace.exec(`${script} 2>/dev/null`, { timeoutMs: 60_000, maxOutputBytes: 32 * MEGABYTE })).output;
  return {
    paths: async () => splitAtNul(await run('git ls-files -z --cached --others --exclude-standard')),
    filesWith: async (text) => splitAtNul(await run(`git grep -zlIiF --untracked -e ${shellQuote(text)}`)),
    linesMatching: async (pattern) =>
      parseMatches(await run(`git grep -nIzE --no-color --untracked -e ${shellQuote(pattern)}`)),
    read: (path) => run(`cat -- ${shellQuote(path)}`),
  };
}

/** Reads a commit or a tree from git's objects, with no checkout. */
export function openStoredTree(revision: string, options: GitOptions): Tree {
  const run = async (args: string[]): Promise<string> => (await tryGit(args, options)).stdout.toString();
  const withoutRevision = (path: string): string => path.slice(revision.length + 1);
  return {
    paths: async () => splitAtNul(await git(['ls-tree', '-r', '-z', '--name-only', revision], options)),
    filesWith: async (text) => splitAtNul(await run(['grep', '-zlIiF', '-e', text, revision])).map(withoutRevision),
    async linesMatching(pattern) {
      const matches = parseMatches(await run(['grep', '-nIzE', '--no-color', '--no-column', '-e', pattern, revision]));
      return matches.map((match) => ({ ...match, path: withoutRevision(match.path) }));
    },
    read: (path) => run(['cat-file', 'blob', `${revision}:${path}`]),
  };
}
