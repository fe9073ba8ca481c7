import type { Env } from '@swarph/base';
import type { SandboxName, WorkspaceSpec } from '../sandbox.ts';
import type { ResourceLimits } from './limits.ts';

/** What one kind of sandbox adds to the code that they share: a way to start a command over host folders. */
export interface Driver {
  name: SandboxName;
  /** Commands see only what is mounted for them: the checkout at `/testbed`, and read-only if asked. */
  isIsolated: boolean;
  /** The name by which a setup reaches the host's loopback, where that is not its own. */
  loopbackName?: string;
  /** Why it cannot be used here, and what to do about it. */
  findObstacle(): Promise<string | undefined>;
  /** Only where commands run in an image. */
  findImage?(options: WorkspaceSpec, defaultImage?: string): Promise<Image>;
  start(plan: SessionPlan): Promise<SandboxSession>;
}

export interface Image {
  id: string;
  /** Copies the image's `/testbed` to this new folder, and says whether there was one. */
  copyTestbed(to: string): Promise<boolean>;
}

export interface Folders {
  checkout: string;
  home: string;
  tmp: string;
  /** Holds the command and its input. Commands can only read it. */
  control: string;
}

export const INSIDE: Folders = { checkout: '/testbed', home: '/home/sandbox', tmp: '/tmp', control: '/swarph' };

export interface Mount {
  from: string;
  to: string;
  isWritable: boolean;
}

export interface SessionPlan {
  /** On the host. */
  folders: Folders;
  /** The folders at their places in `INSIDE`, in the order to mount them. */
  mounts: Mount[];
  /** As in `WorkspaceSpec`. If it is a folder of the host, it holds later commits. */
  repo?: string;
  /** A setup command gets the network. */
  isSetup: boolean;
  /** A mirror, its relay or a proxy listens there. */
  needsHostLoopback?: boolean;
  limits: ResourceLimits;
  imageId?: string;
  envDir?: string;
  /** Folders of the host that hold a compiler. */
  toolchainFolders?: string[];
}

export interface SandboxSession {
  /** A host program that runs `script` with bash, in the checkout. */
  launch(script: string): Launch;
  /** Ends whatever a command that was killed has left running. Throws if it was the sandbox that failed. */
  clearUp?(): Promise<void>;
  stop?(): Promise<void>;
}

export interface Launch {
  program: string;
  args: string[];
  env: Env;
  cwd?: string;
}
