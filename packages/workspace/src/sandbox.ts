export type SandboxName = 'docker' | 'bubblewrap' | 'none';

/** Where untrusted commands run. */
export interface Sandbox {
  name: SandboxName;
  /** A fresh checkout that nothing else shares. Failing to make one is a `SwarphError`, never a result. */
  open(spec: WorkspaceSpec): Promise<Workspace>;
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
  /** Commands cannot change the checkout. */
  readOnly?: boolean;
  /** Kills whatever is running, and makes `exec` throw. */
  signal?: AbortSignal;
}

export interface Workspace {
  /** The checkout's path, as commands see it. They start there. */
  root: string;
  /** Runs a bash script, in a new process. The checkout and `$TMPDIR` keep their contents between commands. */
  exec(script: string, options: ExecOptions): Promise<Execution>;
  /** Ends every process, and removes the checkout. */
  close(): Promise<void>;
}

export interface ExecOptions {
  /** The whole process tree is killed then. */
  timeoutMs: number;
  stdin?: string;
  /** Beyond this the middle of the output is dropped, and a line says how much. */
  maxOutputBytes?: number;
}

export interface Execution {
  /** Null after a timeout. */
  exitCode: number | null;
  /** Standard output and standard error, in the order written. After a timeout, the output so far. */
  output: string;
  isCut: boolean;
}
