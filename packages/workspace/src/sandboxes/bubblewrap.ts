import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { SwarphError, findOnPath, runProcess } from '@swarph/base';
import { isWithin } from '../host/folders.ts';
import { editableProjects, interpreterPrefixes, namesIn } from '../python/environment.ts';
import type { Confinement, Store } from '../sandbox.ts';
import { type Driver, INSIDE, type SessionPlan } from './driver.ts';
import { linkNode, variablesFor, withWatchdog } from './host-tools.ts';

const ISOLATION = ['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'];
const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/nix/store',
  '/run/current-system',
  '/home/linuxbrew',
];
/** The parts of `/etc` that programs need. The rest may hold credentials. */
const HARMLESS_IN_ETC =
  /^(alternatives|ld\.so\..*|passwd|group|hosts|nsswitch\.conf|localtime|os-release|protocols|services|mime\.types|fonts|python[\d.]*|java-.*)$/;
const CERTIFICATES = [
  '/etc/ssl/certs',
  '/etc/ssl/cert.pem',
  '/etc/pki/tls/certs',
  '/etc/pki/ca-trust',
  '/etc/ca-certificates',
];
/** An installation's prefix may be a home folder, so only these parts of it are shown. */
const PREFIX_PARTS = ['bin', 'lib', 'lib64', 'include'];

/** Each command gets namespaces of its own, which end with it. */
export function bubblewrapDriver(store: Store): Driver {
  const program = findOnPath('bwrap', store.env);
  return {
    name: 'bubblewrap',
    isIsolated: true,
    async findObstacle() {
      if (process.platform !== 'linux') return 'it runs only on Linux';
      if (!program) return 'bwrap is not installed (on Debian and Ubuntu: apt install bubblewrap)';
      const { exitCode, stderr } = await runProcess(program, [...ISOLATION, ...systemMounts(), 'true']);
      return exitCode === 0 ? undefined : `${stderr.trim()}. Allow unprivileged user namespaces for bwrap.`;
    },
    async start(plan) {
      linkNode(plan.folders.control);
      const args = [...ISOLATION, ...mountsFor(plan, store), '--chdir', INSIDE.checkout];
      const env = variablesFor(plan, INSIDE);
      // `--die-with-parent` misses a parent that dies while bwrap is still starting, and the watchdog does not.
      return {
        launch: (script) => ({ program: program!, args: [...args, 'bash', '--norc', '-c', withWatchdog(script)], env }),
      };
    },
  };
}

const readOnly = (path: string): string[] => ['--ro-bind-try', path, path];
const bind = (from: string, to: string, isWritable: boolean): string[] => [
  isWritable ? '--bind' : '--ro-bind',
  from,
  to,
];
const isInSystem = (path: string): boolean => SYSTEM.some((folder) => isWithin(folder, path));

function systemMounts(): string[] {
  const programs = SYSTEM.filter((path) => existsSync(path)).flatMap((path) =>
    lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : readOnly(path),
  );
  const settings = namesIn('/etc').filter((name) => HARMLESS_IN_ETC.test(name));
  const files = [...settings.map((name) => join('/etc', name)), ...CERTIFICATES];
  // To root, /proc/sys is writable even with no capabilities.
  return [...programs, ...files.flatMap(readOnly), '--proc', '/proc', '--remount-ro', '/proc', '--dev', '/dev'];
}

/** Clones hold later commits, and must stay out of sight even when they lie in a folder such as /usr/src. */
function hideClones({ home, mirror }: Store, isShown: (path: string) => boolean): string[] {
  const clones = [home, ...(mirror ? [resolve(mirror)] : [])].filter((path) => isShown(path) && existsSync(path));
  return clones.flatMap((path) => ['--tmpfs', path]);
}

/** The real path of a repository that is a folder of the host. */
function findLocalRepository(repo: string | undefined): string | undefined {
  return repo !== undefined && isAbsolute(repo) && existsSync(repo) ? realpathSync(repo) : undefined;
}

/** For a repository in a system folder, such as /usr/src/app. Of `needed`, what lies in it stays in sight. */
function hideRepository(repo: string | undefined, needed: readonly string[]): string[] {
  if (repo === undefined || !isInSystem(repo)) return [];
  return ['--tmpfs', repo, ...needed.filter((path) => path !== repo && isWithin(repo, path)).flatMap(readOnly)];
}

function listNodeFiles(): string[] {
  const node = dirname(dirname(process.execPath));
  return [process.execPath, join(node, 'lib'), join(node, 'include')];
}

/** For an agent that calls its model itself, and so needs the network. `root` is where it finds the checkout. */
export async function confineProgram(
  store: Store,
  checkout: { tree: string; root: string; repo?: string },
  { executable, readable, writable, mayEdit }: Confinement,
): Promise<string[]> {
  const obstacle = await bubblewrapDriver(store).findObstacle();
  if (obstacle !== undefined)
    throw new SwarphError(
      `bubblewrap is needed to keep the agent from your files and the hidden tests, but ${obstacle}`,
    );
  const repo = findLocalRepository(checkout.repo);
  const needed = [...listNodeFiles(), ...listInstallation(executable), ...readable];
  const tooWide = repo && needed.find((path) => existsSync(path) && isWithin(realpathSync(path), repo));
  if (tooWide)
    throw new SwarphError(
      `${tooWide} would show the agent the repository with its later commits. In reads, name only the agent's own files.`,
    );
  const shown = needed.filter((path) => !isInSystem(path));
  const isShown = (path: string): boolean => isInSystem(path) || shown.some((folder) => isWithin(folder, path));
  return [
    findOnPath('bwrap', store.env)!,
    ...ISOLATION,
    '--share-net',
    ...systemMounts(),
    '--tmpfs',
    '/tmp',
    ...['/etc/resolv.conf', ...shown].flatMap(readOnly),
    ...hideRepository(repo, needed),
    ...hideClones(store, isShown),
    ...writable.flatMap((path) => bind(path, path, true)),
    ...bind(checkout.tree, checkout.root, mayEdit),
    '--chdir',
    checkout.root,
    '--',
  ];
}

/** A program's file, with the virtual environment or the `node_modules` that it is in. */
function listInstallation(executable: string): string[] {
  const venv = dirname(dirname(executable));
  if (existsSync(join(venv, 'pyvenv.cfg'))) return [venv, ...listInterpreterFolders(venv)];
  return [/^.*?\/node_modules(?=\/)/.exec(executable)?.[0] ?? executable];
}

function listInterpreterFolders(envDir: string): string[] {
  return interpreterPrefixes(envDir).flatMap((prefix) => PREFIX_PARTS.map((part) => join(prefix, part)));
}

function mountsFor(plan: SessionPlan, store: Store): string[] {
  const tools = [...listNodeFiles(), ...(plan.toolchainFolders ?? [])];
  return [
    ...systemMounts(),
    ...(plan.isSetup ? ['--share-net', ...readOnly('/etc/resolv.conf')] : []),
    ...hideRepository(findLocalRepository(plan.repo), [
      ...tools,
      ...(plan.envDir ? listInterpreterFolders(plan.envDir) : []),
    ]),
    ...hideClones(store, isInSystem),
    ...plan.mounts.flatMap(({ from, to, isWritable }) => bind(from, to, isWritable)),
    ...tools.filter((path) => !isInSystem(path)).flatMap(readOnly),
    ...(plan.envDir ? environmentMounts(plan.envDir, plan) : []),
    '--remount-ro',
    '/',
  ];
}

function environmentMounts(envDir: string, { folders, mounts }: SessionPlan): string[] {
  const interpreter = listInterpreterFolders(envDir);
  const { own, others } = editableProjects(envDir, folders.checkout);
  const ofCheckout = mounts.filter(({ to }) => isWithin(INSIDE.checkout, to));
  // An editable install names the user's clone. The checkout takes its place, for tests that reset PYTHONPATH.
  const replacements = own.flatMap((clone) =>
    ofCheckout.flatMap(({ from, to, isWritable }) =>
      bind(
        from,
        to.replace(INSIDE.checkout, () => clone),
        isWritable,
      ),
    ),
  );
  return [
    ...[...interpreter, ...others].filter((path) => !isInSystem(path)).flatMap(readOnly),
    ...replacements,
    // If it is given through a link, its scripts may name their interpreter by either path.
    ...[...new Set([realpathSync(envDir), envDir])].flatMap(readOnly),
  ];
}
