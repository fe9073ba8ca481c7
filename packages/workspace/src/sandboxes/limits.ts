// What one command may use, and how a command's output shows that it was stopped for want of something.
import { type Env, refuseOutOfRange } from '@swarph/base';

export interface ResourceLimits {
  /** For each process. */
  memoryMegabytes: number;
  processes: number;
  fileMegabytes: number;
}

export function readLimits(env: Env): ResourceLimits {
  function read(variable: string, usual: number): number {
    const value = env[variable] ? Number(env[variable]) : usual;
    refuseOutOfRange(variable, value, { isWhole: true, least: 1, most: 100_000_000 });
    return value;
  }
  return {
    memoryMegabytes: read('SWARPH_SANDBOX_MEMORY_MB', 16_384),
    processes: read('SWARPH_SANDBOX_PROCESSES', 8192),
    fileMegabytes: read('SWARPH_SANDBOX_FILE_MB', 8192),
  };
}

/**
 * The data limit counts memory that can be written to, so runtimes that only reserve addresses still start. Outside a
 * sandbox the count of processes would take in all of the user's. A lower limit that is already set stays.
 */
export function limitCommands(
  { memoryMegabytes, processes, fileMegabytes }: ResourceLimits,
  isIsolated: boolean,
): string {
  const flags = [
    `-d ${memoryMegabytes * 1024}`,
    `-f ${fileMegabytes * 1024}`,
    ...(isIsolated ? [`-u ${processes}`] : []),
  ];
  return flags.map((flag) => `ulimit ${flag} 2>/dev/null; `).join('');
}

export interface Shortage {
  sign: RegExp;
  cause: string;
  /** A limit of ours, which the command's own code may be to blame for meeting. */
  isLimit: boolean;
}

const SHORTAGES: Shortage[] = [
  { sign: /No space left on device|\bENOSPC\b|Disk quota exceeded/i, cause: 'met a full disk', isLimit: false },
  {
    sign: /File size limit exceeded|File too large|\bEFBIG\b/i,
    cause: "met the sandbox's limit on a file's size (SWARPH_SANDBOX_FILE_MB)",
    isLimit: true,
  },
  {
    sign: /Cannot allocate memory|cannot allocate \d|\bMemoryError\b|allocation failed|std::bad_alloc|out of memory/i,
    cause: "met the sandbox's limit on memory (SWARPH_SANDBOX_MEMORY_MB)",
    isLimit: true,
  },
  {
    sign: /fork: (retry: )?Resource temporarily unavailable|can't start new thread|spawn \S* ?EAGAIN/,
    cause: "met the sandbox's limit on processes (SWARPH_SANDBOX_PROCESSES)",
    isLimit: true,
  },
  {
    sign: /: line \d+: +\d+ (Killed|Terminated)\b|^>>>>> .*Exit Code\W*(137|143)\b|signal: 'SIG(KILL|TERM)'/im,
    cause: 'were killed from outside',
    isLimit: false,
  },
];

export function findShortage(output: string): Shortage | undefined {
  return SHORTAGES.find(({ sign }) => sign.test(output));
}
