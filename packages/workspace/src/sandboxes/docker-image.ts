import { mkdirSync } from 'node:fs';
import { type ProcessOptions, type ProcessResult, SwarphError, quote, requireOutput } from '@swarph/base';
import type { WorkspaceSpec } from '../sandbox.ts';
import { INSIDE, type Image } from './driver.ts';

export type Docker = (args: string[], options?: ProcessOptions) => Promise<ProcessResult>;

/** For instances that name no image. It has Node, Python, bash, git and patch. */
export const DEFAULT_IMAGE = 'docker.io/library/node:22-bookworm';

const IMAGE_NAME = /^[a-z0-9][\w.-]*(:\d+)?(\/[a-z0-9][\w.-]*)*(:\w[\w.-]*)?(@sha256:[0-9a-f]{64})?$/i;
const NO_SUCH_PATH = /could not (find|be found)|no such (file|container:path)/i;

/** Finds the image, and pulls it if the engine lacks it. */
export async function findImage(
  docker: Docker,
  { image, envDir, signal }: WorkspaceSpec,
  fallback: string,
): Promise<Image> {
  if (!image && envDir) {
    throw new SwarphError('--env names an environment on the host, which docker cannot use. Add --sandbox bubblewrap.');
  }
  const name = image || fallback;
  if (!IMAGE_NAME.test(name)) throw new SwarphError(`image ${quote(name)} is not the name of a container image`);

  const inspect = () => docker(['image', 'inspect', '--format', '{{.Id}}', name], { signal });
  let found = await inspect();
  if (found.exitCode !== 0) {
    // The official images exist for this platform alone, and other machines emulate it.
    const platform = name.includes('.x86_64.') ? ['--platform', 'linux/amd64'] : [];
    requireOutput(await docker(['pull', '--quiet', ...platform, name], { signal }), `cannot pull the image ${name}`);
    found = await inspect();
  }
  const id = requireOutput(found, `cannot read the image ${name}`).toString().trim();
  return { id, copyTestbed: (to) => copyTestbed(docker, id, to, signal) };
}

async function copyTestbed(docker: Docker, imageId: string, to: string, signal?: AbortSignal): Promise<boolean> {
  const created = await docker(['create', '--network', 'none', '--entrypoint', 'true', imageId]);
  const container = requireOutput(created, 'cannot create a container').toString().trim();
  try {
    mkdirSync(to);
    const copied = await docker(['cp', `${container}:${INSIDE.checkout}/.`, to], { signal });
    if (copied.exitCode !== 0 && NO_SUCH_PATH.test(copied.stderr)) return false;
    requireOutput(copied, `cannot copy ${INSIDE.checkout} out of the image`);
    return true;
  } finally {
    await docker(['rm', '--force', '--volumes', container]);
  }
}
