import { type Env, type ProcessResult, SwarphError, findOnPath, requireOutput, runProcess } from '@swarph/base';
import type { Store } from '../sandbox.ts';
import { DEFAULT_IMAGE, type Docker, findImage } from './docker-image.ts';
import { type Driver, INSIDE, type Mount, type SandboxSession, type SessionPlan } from './driver.ts';

const ANSWER_TIMEOUT_MS = 20_000;
/** What root needs to install packages and to work in a checkout that the user owns. */
const CAPABILITIES = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'SETUID', 'SETGID', 'KILL'];
/** The client copies these from the user's settings into each container, passwords and all. */
const PROXIES = ['http', 'https', 'ftp', 'all', 'no'].flatMap((kind) => [
  `${kind}_proxy`,
  `${kind.toUpperCase()}_PROXY`,
]);

/** What activating the official images' conda environment does, without the second that it takes. */
const PRELUDE = `
unset ${PROXIES.join(' ')}
conda=/opt/miniconda3/envs/testbed
if [ -d $conda ]; then export CONDA_PREFIX=$conda PATH=$conda/bin:/opt/miniconda3/bin:$PATH; fi
export PATH=$PATH:$HOME/.local/bin`;

/** Kills all but the container's first process, and hands what root wrote to the user, so the host can remove it. */
const CLEAR_UP = `
kill -9 -1 2>/dev/null
owner=$(stat -c %u:%g ${INSIDE.control})
if [ "$owner" != 0:0 ]; then
  find ${INSIDE.checkout} ${INSIDE.home} ${INSIDE.tmp} -user 0 -exec chown -h "$owner" {} + 2>/dev/null
fi`;

/** One container for each workspace. It lives as long as a pipe from swarph, so it ends however swarph does. */
export function dockerDriver({ env }: Store): Driver {
  const program = findOnPath('docker', env);
  const docker: Docker = (args, options) => runProcess(program!, args, { env, ...options });
  return {
    name: 'docker',
    isIsolated: true,
    // Elsewhere the engine is in a virtual machine, whose network is not the host's.
    loopbackName: process.platform === 'linux' ? undefined : 'host.docker.internal',
    async findObstacle() {
      if (!program) return 'the docker client is not installed (install Docker, or podman with podman-docker)';
      const { exitCode, stderr } = await docker(['version'], { timeoutMs: ANSWER_TIMEOUT_MS });
      return exitCode === 0 ? undefined : `no engine answers. Start one, or set DOCKER_HOST. ${stderr.trim()}`;
    },
    findImage: (options, defaultImage = DEFAULT_IMAGE) =>
      findImage(docker, options, env.SWARPH_DEFAULT_IMAGE || defaultImage),
    start: (plan) => startContainer(program!, env, docker, plan),
  };
}

async function startContainer(program: string, env: Env, docker: Docker, plan: SessionPlan): Promise<SandboxSession> {
  const name = `swarph-${crypto.randomUUID()}`;
  const keepAlive = ['--entrypoint', 'bash', plan.imageId!, '-c', 'echo ready; read -r _; exit 0'];
  let running!: Promise<ProcessResult>;
  const stopContainer = await new Promise<() => void>((resolve, reject) => {
    running = docker(['run', '--name', name, ...runFlags(plan), ...keepAlive], {
      hasOwnGroup: true,
      stopBy: 'closing-input',
      onLine: (_ready, stop) => resolve(stop),
    });
    running.then(
      ({ stderr }) => reject(new SwarphError(`cannot start a container (its image needs bash): ${stderr.trim()}`)),
      reject,
    );
  });

  const exec = (script: string): string[] => ['exec', name, 'bash', '-c', script];
  const clearUp = () => docker(exec(`${CLEAR_UP}\nexit 0`), { timeoutMs: ANSWER_TIMEOUT_MS });
  return {
    launch: (script) => ({ program, env, args: exec(`${PRELUDE}\n${script}\ncode=$?${CLEAR_UP}\nexit $code`) }),
    clearUp: async () => void requireOutput(await clearUp(), 'the container stopped while a command ran'),
    async stop() {
      stopContainer();
      if ((await running).exitCode === 0) return;
      await docker(['rm', '--force', '--volumes', name], { timeoutMs: ANSWER_TIMEOUT_MS });
    },
  };
}

function runFlags({ mounts, isSetup, needsHostLoopback, limits }: SessionPlan): string[] {
  const variables = [`HOME=${INSIDE.home}`, `TMPDIR=${INSIDE.tmp}`, ...PROXIES.map((proxy) => `${proxy}=`)];
  return [
    '--interactive',
    '--rm',
    '--user=0:0',
    `--workdir=${INSIDE.checkout}`,
    `--pids-limit=${limits.processes}`,
    '--security-opt=no-new-privileges',
    '--security-opt=label=disable',
    '--cap-drop=ALL',
    ...CAPABILITIES.map((capability) => `--cap-add=${capability}`),
    // Only the mounted folders outlive a setup, so an install to anywhere else must fail rather than vanish.
    isSetup ? '--read-only' : '--network=none',
    ...(isSetup && needsHostLoopback ? ['--network=host'] : []),
    ...variables.map((variable) => `--env=${variable}`),
    ...mounts.map(mountFlag),
  ];
}

/** The value is a line of CSV. */
function mountFlag({ from, to, isWritable }: Mount): string {
  return `--mount=type=bind,"source=${from.replaceAll('"', '""')}",target=${to}${isWritable ? '' : ',readonly'}`;
}
