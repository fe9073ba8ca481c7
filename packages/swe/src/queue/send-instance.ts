// How an instance gets to a worker, which shares no disk with the submitter and follows none of its paths or URLs.
import { hashOf, isRecord, quote } from '@swarph/base';
import { type QueuedJob, type WorkerContext, refuseJob } from '@swarph/queue';
import { isOwnerAndName, packRepository, unpackRepository } from '@swarph/workspace';
import type { EnvironmentOptions } from '../grade/environment.ts';
import { checkRow } from '../instances/check-row.ts';
import type { Instance } from '../instances/index.ts';

const BUNDLE = 'bundle:';
const DEFAULT_REGISTRY = 'docker.io';

export interface SentInstance extends Pick<QueuedJob, 'attachment'> {
  instance: Instance;
}

/** Workers find `owner/name` themselves. Any other repository is sent to those that ask for it. */
export function packInstance(instance: Instance, { home, env, signal }: EnvironmentOptions): SentInstance {
  const { repo, base_commit: commit } = instance;
  if (isOwnerAndName(repo)) return { instance };
  return {
    instance: { ...instance, repo: BUNDLE + hashOf(repo) },
    attachment: () => packRepository({ home, env }, { repo, commit, signal }),
  };
}

export interface UnpackOptions {
  home: string;
  /** Hosts, besides Docker Hub, from which a job may have an image pulled. */
  registries: readonly string[];
}

export async function unpackInstance(
  sent: unknown,
  context: WorkerContext,
  { home, registries }: UnpackOptions,
): Promise<Instance> {
  const { instance, faults } = checkRow(sent, home, 'running');
  if (!instance || !isRecord(sent)) return refuseJob(faults.join(' '));
  const registry = registryOf(instance.image);
  if (registry !== DEFAULT_REGISTRY && !registries.includes(registry))
    refuseJob(`its image is on ${quote(registry)}. Start workers with --registries to allow that host.`);

  // Not the checked row's, where a name may have been read as a path.
  const repo = String(sent.repo);
  if (isOwnerAndName(repo)) return { ...instance, repo };
  if (!repo.startsWith(BUNDLE)) refuseJob('its repo is a path or a URL, which a worker does not follow.');
  return {
    ...instance,
    repo: await unpackRepository(home, `${repo} ${instance.base_commit}`, () => context.attachment()),
  };
}

/** By Docker's rule for telling a host from a user's name. */
function registryOf(image: string | undefined): string {
  const [first = '', ...rest] = image?.split('/') ?? [];
  return rest.length > 0 && /[.:A-Z]|^localhost$/.test(first) ? first : DEFAULT_REGISTRY;
}
