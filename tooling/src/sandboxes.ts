import { spawnSync } from 'node:child_process';

const { CI, PATH, SWARPH_TEST_DOCKER_HOST, SWARPH_TEST_IMAGE } = process.env;

/**
 * Variables under which the docker client reaches the engine that `.ci/podman` started, and never the user's own.
 * Its image has bash, git, patch and busybox.
 */
export const SANDBOX_ENV = {
  PATH: PATH!,
  DOCKER_HOST: SWARPH_TEST_DOCKER_HOST ?? 'unix:///dev/null',
  SWARPH_DEFAULT_IMAGE: SWARPH_TEST_IMAGE ?? '',
};

const works = (program: string, ...args: string[]): boolean => spawnSync(program, args).status === 0;

/** Why a test that needs this must be skipped here. Under CI nothing is. */
export function lacking(
  need: 'docker' | 'bubblewrap' | 'none' | 'python' | 'redis' | 'uv' | 'go' | 'cargo',
): string | undefined {
  if (CI) return undefined;
  if (need === 'docker' && !SWARPH_TEST_DOCKER_HOST) return 'needs the engine that .ci/podman starts';
  if (need === 'bubblewrap' && !works('bwrap', '--unshare-all', '--ro-bind', '/', '/', 'true'))
    return 'needs bubblewrap';
  if (need === 'python' && !works('python3', '-c', 'import venv')) return 'needs python3';
  if (need === 'redis' && !(works('redis-server', '--version') && works('openssl', 'version')))
    return 'needs redis-server and openssl';
  if ((need === 'uv' || need === 'go' || need === 'cargo') && !works(need, 'help')) return `needs ${need}`;
  return undefined;
}
