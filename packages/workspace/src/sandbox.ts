import type { Env } from '@swarph/base';

export type SandboxName = 'docker' | 'bubblewrap' | 'none';

/** Where untrusted commands run. */
export interface Sandbox {
  name: SandboxName;
  /** A fresh checkout that nothing else shares. Failing to make one is a `SwarphError`, never a result. */
  open(spec: WorkspaceSpec): Promise<Workspace>;
  /** Whether `buildsEnvironment` would have anything to install. */
  declaresDependencies(spec: WorkspaceSpec): Promise<boolean>;
}

export interface WorkspaceSpec {
  /** `owner/name`, a git URL, or an absolute path. */
  repo: string;
  /** The checkout holds this commit and nothing later. */
  commit: string;
  /** For `docker`: an image with the dependencies, and perhaps with the repository at `/testbed`. */
  image?: string;
  /** Otherwise: a virtual or conda environment on the host, which is put first on `PATH`. */
  envDir?: string;
  /** Installs dependencies. It alone gets the network, and what it leaves in the checkout is cached. */
  setupCommand?: string;
  /** With none of those three: installs what the repository declares. The user must have accepted `describeBuild`. */
  buildsEnvironment?: boolean;
  /** For `buildsEnvironment`: versions that are known to work, in place of those that would be worked out. */
  pythonRecipe?: PythonRecipe;
  /** Applied before any command runs, and part of the base from then on. */
  basePatch?: string;
  /** Commands cannot change the checkout. */
  readOnly?: boolean;
  /** Kills whatever is running, and makes `exec` throw. */
  signal?: AbortSignal;
}

export interface PythonRecipe {
  /** Such as `3.9`. */
  python: string;
  /** Files of the repository, which are installed first. */
  requirementsFiles?: string[];
  packages: string[];
  /** The project is installed last, with this extra. */
  extra?: string;
  /** Limits on the packages that build the project. */
  buildLimits?: string[];
  /** The project is built with `packages`, and not with tools of its own choice. */
  buildsInPlace?: boolean;
  /** A package with no version is taken as of this day. */
  asOf: string;
}

export interface Workspace {
  /** The checkout's path, as commands see it. They start there. */
  root: string;
  /**
   * Runs a bash script, in a new process. The checkout and `$TMPDIR` keep their contents between commands. Commands
   * take turns, and what one leaves running ends with it. A sandbox that fails is a `SwarphError`, never an exit code.
   */
  exec(script: string, options: ExecOptions): Promise<Execution>;
  /** For `diffOf`, `restorePaths` and `copyOut`: reads or writes the checkout from the host, while no command runs. */
  onHost<Result>(action: (baseline: Baseline) => Promise<Result>): Promise<Result>;
  /** The start of a command line that runs a host program in the checkout, with the network and few of the host's files. */
  confine(confinement: Confinement): Promise<string[]>;
  /** Ends every process, and removes the checkout. */
  close(): Promise<void>;
}

/** What a confined program sees, besides the checkout, its own installation and the system's folders. */
export interface Confinement {
  executable: string;
  readable: readonly string[];
  writable: readonly string[];
  mayEdit: boolean;
}

/** Closes the workspace once `use` has ended. */
export async function withWorkspace<Opened extends Workspace, Result>(
  opening: Promise<Opened>,
  use: (workspace: Opened) => Promise<Result>,
): Promise<Result> {
  const workspace = await opening;
  return use(workspace).finally(() => workspace.close());
}

export interface ExecOptions {
  /** The whole process tree is killed then. */
  timeoutMs: number;
  stdin?: string;
  /** Beyond this the middle of the output is dropped, and a line says how much. The default is 16 MB. */
  maxOutputBytes?: number;
}

export interface Execution {
  /** Null after a timeout. */
  exitCode: number | null;
  /** Standard output and standard error, in the order written. After a timeout, the output so far. */
  output: string;
  isCut: boolean;
}

/** Where repositories come from, and where they are kept. */
export interface Store {
  /** swarph's state folder. */
  home: string;
  /** Holds clones at `OWNER/NAME`, which are used in place of the network. */
  mirror?: string;
  /** The user's variables. Only the `git` that clones and the `docker` client see them. */
  env: Env;
}

/**
 * The checkout as it was opened. It is a git folder that commands never see, so nothing that they do to the
 * checkout's own `.git` changes what counts as a change.
 */
export interface Baseline {
  /** The checkout, on the host. */
  tree: string;
  gitDir: string;
  openedAt: number;
}
