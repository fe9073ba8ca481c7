import { copyFileSync, lstatSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { SwarphError, requireOutput, runProcess, shellQuote } from '@swarph/base';
import { filesUnder, statInside } from '../host/folders.ts';
import { BUILT_FILE } from '../python/built-files.ts';
import { importRoots, sitePackages } from '../python/environment.ts';
import type { PythonRecipe } from '../sandbox.ts';
import { INSIDE } from '../sandboxes/driver.ts';
import type { BuildSite, Builder } from './builder.ts';
import type { CommitFiles } from './commit-files.ts';
import { type PythonNeeds, choosePythons, readPythonNeeds } from './python-needs.ts';
import { providePython, provideUv } from './toolchains.ts';

/** Before this, pytest could not list the tests that passed, and setuptools had no build backend. */
const EARLIEST = new Date('2019-06-01');
/** The build tools of before this day cannot build the packages that have no wheel for an older Python. */
const EARLIEST_BUILD_TOOLS = new Date('2021-12-31');

const latest = (...dates: Date[]): Date => new Date(Math.max(...dates.map(Number)));

interface Installation {
  /** The first that can be had is used. */
  pythons: string[];
  date: Date;
  /** Version limits, one on a line, for the file `$TMPDIR/limits`. */
  limits: string[];
  /** Calls the functions of `defineInstall`. */
  script: string;
}

export async function planPythonBuild(commit: CommitFiles, recipe?: PythonRecipe): Promise<Builder | undefined> {
  const needs = await readPythonNeeds(commit, recipe && (recipe.requirementsFiles ?? []));
  if (!needs) return undefined;
  const written = await commit.dateOf(needs.files.slice(0, 200));
  // The start of the commit's month, so that neighbours share an environment, but never before its needs were written.
  const month = new Date((await commit.dateOf([])).toISOString().slice(0, 7));
  const installation = recipe
    ? followRecipe(recipe, needs, latest(new Date(recipe.asOf), written))
    : followProject(needs, latest(EARLIEST, month, written));
  return {
    isVirtualEnvironment: true,
    key: [needs.files.map((path) => commit.ids.get(path)), installation],
    build: (site) => build(site, installation, [...commit.ids.keys()]),
  };
}

const quoteAll = (words: readonly string[]): string => words.map(shellQuote).join(' ');

function followProject(needs: PythonNeeds, date: Date): Installation {
  const project = needs.project === undefined ? '' : shellQuote(needs.project);
  const requirements = quoteAll(needs.requirements);
  // A locked version may not exist for this Python, and is then given up for that one requirement.
  const script = `locked() { install --constraint "$TMPDIR/limits" "$@"; }
prefer_locked() { locked "$@" 2>/dev/null || install "$@"; }
if ! locked ${project} ${requirements} setuptools 2>/dev/null; then
  for requirement in ${requirements}; do prefer_locked "$requirement" 2>/dev/null; done
  prefer_locked ${project} setuptools 2>/dev/null || prefer_locked ${project && '.'} setuptools || exit
fi
has_own_pytest || prefer_locked 'pytest>=4.6'`;
  return { pythons: choosePythons(needs, date), date, limits: needs.locked, script };
}

/**
 * The named packages replace what the lists installed. They are resolved together with the project, or a plug-in's
 * limit could be met by a release that needs a later project. If the two conflict, the project's needs win.
 */
function followRecipe(recipe: PythonRecipe, needs: PythonNeeds, date: Date): Installation {
  const { python, extra, buildsInPlace, buildLimits = [] } = recipe;
  const requirements = quoteAll(needs.requirements);
  const packages = quoteAll(['setuptools', ...recipe.packages]);
  const project = `--build-constraint "$TMPDIR/limits" ${shellQuote(extra ? `.[${extra}]` : '.')}`;
  const withProject = buildsInPlace
    ? `install ${packages} && install --no-build-isolation ${project}`
    : `install ${packages} ${project} 2>/dev/null || { install ${packages} && install ${project}; }`;
  const script = `install pip setuptools wheel ${requirements} 2>/dev/null ||
  for requirement in pip setuptools wheel ${requirements}; do install "$requirement" 2>/dev/null; done
${withProject}`;
  return { pythons: [python], date, limits: buildLimits, script };
}

/**
 * A test dependency that does not install may be one that these tests do without, so the scripts go on, and the gold
 * patch decides. `install` takes packages as of the date, but for two cases. A package whose old releases were
 * withdrawn is taken as it is today. So is every package, if the mirror gives no upload times.
 */
function defineInstall(date: Date): string {
  const toolsDate = latest(date, EARLIEST_BUILD_TOOLS).toISOString();
  const tools = ['setuptools', 'wheel'].map((name) => `--exclude-newer-package ${name}=${toolsDate}`);
  return `dates='--exclude-newer ${date.toISOString()} ${tools.join(' ')}'
install() {
  until said=$(uv pip install --no-config --python "$HOME/environment" $dates "$@" 2>&1); do
    if [ -n "$dates" ] && [[ $said == *'is missing an upload date'* ]]; then dates=; continue; fi
    name=$(echo $said | sed -n 's/.*\`\\([A-Za-z0-9._-]*\\)\` was filtered by .*/\\1/p')
    case "$dates" in *" $name="*) name= ;; esac
    test -n "$name" || { echo "$said" >&2; return 1; }
    dates="$dates --exclude-newer-package $name=${new Date().toISOString()}"
  done
}
has_own_pytest() { ls "$HOME"/environment/lib/*/site-packages/pytest-*/direct_url.json >/dev/null 2>&1; }`;
}

async function build(
  { store, folders, result, run }: BuildSite,
  installation: Installation,
  committed: readonly string[],
): Promise<void> {
  const uv = await provideUv(store);
  const python = await providePython(store, uv, installation.pythons);
  const draft = join(folders.home, 'environment');
  for (const folder of [draft, result]) {
    const args = ['venv', '--quiet', '--no-config', '--no-project', '--relocatable', '--python', python, folder];
    requireOutput(await runProcess(uv, args, { cwd: store.home, env: store.env }), 'cannot make a virtual environment');
  }
  mkdirSync(join(folders.home, '.local/bin'), { recursive: true });
  copyFileSync(uv, join(folders.home, '.local/bin/uv'));

  const script = `unset PYTHONPATH
# setuptools may add a tag twice, and so make a version that is not valid. Only old versions of it accept ">=>=".
test -f setup.cfg && sed -i.old '/^tag_date/d;/^tag_build/d;s/>=>=/>=/' setup.cfg
printf '%s\\n' ${quoteAll(installation.limits)} >"$TMPDIR/limits"
${defineInstall(installation.date)}
${installation.script}`;
  await run('installing the project and its dependencies with uv', script, draft);

  if (!statInside(folders.home, 'environment')?.isDirectory())
    throw new SwarphError('the build removed its own environment.');
  keepDependencies(draft, result, committed);
  const [packages] = sitePackages(result);
  // Tests cannot write here, and one that turns warnings into errors would fail on compiling a dependency. This runs none of them.
  await runProcess(python, ['-I', '-S', '-m', 'compileall', '-qq', packages!], { cwd: store.home });
  // For tests that reset PYTHONPATH.
  const roots = importRoots(folders.checkout).map((root) => `${join(INSIDE.checkout, root)}\n`);
  writeFileSync(join(packages!, 'checkout.pth'), roots.join(''));
}

/**
 * Moves the installed files into an environment that the build never saw. The project's own source stays behind, as it
 * may hold the fix of another commit. So does all that could point at the host's files, since mounts follow such pointers.
 */
function keepDependencies(draft: string, result: string, committed: readonly string[]): void {
  const files = filesUnder(draft).filter((path) => lstatSync(join(draft, path)).isFile());
  const read = (path: string): string => (files.includes(path) ? readFileSync(join(draft, path), 'utf8') : '');
  const ofProject = files
    .filter((path) => path.endsWith('.dist-info/direct_url.json') && read(path).includes('"file://'))
    .flatMap((path) =>
      read(join(dirname(path), 'RECORD'))
        .split('\n')
        .map((line) => join(dirname(dirname(path)), line.split(',')[0]!)),
    );
  // A `version.py` that is in the commit was written by hand, and is source like any other.
  const isBuilt = (path: string): boolean =>
    BUILT_FILE.test(path) && !committed.some((own) => `/${own}`.endsWith(path.replace(/^.*?\/site-packages/, '')));
  const source = new Set(ofProject.filter((path) => !isBuilt(path) && !/^bin\/|\.dist-info\//.test(path)));
  const pointsOutside = (path: string): boolean =>
    /\.egg-link$|direct_url\.json$/.test(path) || (path.endsWith('.pth') && read(path).split(/\r?\n/).some(isAbsolute));
  for (const path of files) {
    const isInstalled = /^(lib|share|include)\/|^bin\/[^/]+$/.test(path) && !path.includes('/__pycache__/');
    if (!isInstalled || source.has(path) || pointsOutside(path) || statInside(result, path)) continue;
    mkdirSync(dirname(join(result, path)), { recursive: true });
    renameSync(join(draft, path), join(result, path));
  }
}
