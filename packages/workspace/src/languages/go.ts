import { join, posix } from 'node:path';
import { shellQuote } from '@swarph/base';
import { type Builder, keep } from '../environments/builder.ts';
import type { CommitFiles } from '../environments/commit-files.ts';
import { askToolchain } from '../environments/toolchains.ts';
import { type Language, type Runner, type TestFiles, findProjectFolder } from './language.ts';

const MODULE_FILE = /(^|\/)go\.(mod|sum|work)$/;
/** The `go` command passes over these folders. */
const IGNORED_FOLDER = /(^|\/)(testdata|vendor|[._][^/]*)\//;

const VARIABLES = {
  GOMODCACHE: '$HOME/.go/modules',
  GOCACHE: '$HOME/.go/build',
  // Today's vet rejects tests that passed when they were written. A module cache is otherwise hard to remove.
  GOFLAGS: '-vet=off -modcacherw -buildvcs=false',
};

/**
 * Compiles what the tests import, so that no workspace does so again. The project's own packages are left out.
 * Every test binary needs `testdeps`, and with it the runtime, even if this commit has no tests yet.
 */
const INSTALL = `go mod download || exit
go list -e -deps -test -f '{{if or .Standard (and .Module (not .Module.Main) (not .Module.Replace))}}{{.ImportPath}}{{end}}' ./... |
  grep -v ' ' | xargs go build testing/internal/testdeps`;

export const go: Language = { runnerNames: ['go test'], sourceFile: /\.go$/, planBuild, listRunners };

async function planBuild(commit: CommitFiles): Promise<Builder | undefined> {
  const files = [...commit.ids.keys()].filter((path) => MODULE_FILE.test(path) && !IGNORED_FOLDER.test(path));
  const modules = files.filter((path) => path.endsWith('go.mod')).map((path) => posix.dirname(path));
  if (modules.length === 0) return undefined;
  const installIn = (folder: string): string => `(cd ${shellQuote(`./${folder}`)} && ${INSTALL}\nexit 0)`;
  // A module of examples or tools that does not install must not stop the main one.
  const script = modules.map((folder) => `${installIn(folder)} || ${folder === '.' ? 'exit' : 'true'}`).join('\n');
  return {
    key: files.map((path) => [path, commit.ids.get(path)]),
    variables: VARIABLES,
    image: 'docker.io/library/golang:1-bookworm',
    async findToolchain(store) {
      const [root = '', version = ''] = await askToolchain(store, 'Go', 'go', ['env', 'GOROOT', 'GOVERSION']);
      return { bin: join(root, 'bin'), folders: [root], version };
    },
    async build(site) {
      await site.run('downloading the modules with go', script);
      keep(site, 'home', ['.go']);
    },
  };
}

/** `go test` takes packages, so each file stands for its folder. */
async function listRunners(commit: CommitFiles, { own }: TestFiles): Promise<Runner[]> {
  const moduleOf = (path: string): string | undefined => findProjectFolder(commit, 'go.mod', [path]);
  const module = moduleOf(own[0]!);
  if (module === undefined || !own.every((path) => moduleOf(path) === module)) return [];
  const command = [
    'set -- {files}; packages=(); for file; do packages+=("$PWD/$(dirname "$file")"); done',
    `cd ${shellQuote(`./${module}`)} && go test -v -count=1 "\${packages[@]:-./...}"`,
  ].join('\n');
  return [{ command, parser: 'go', canRun: (path) => moduleOf(path) === module && !IGNORED_FOLDER.test(path) }];
}
