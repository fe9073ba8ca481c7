import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './cli.ts';
import { folder, jsonLines } from './folder.ts';

/** What a program prints, and how it ends. */
export interface Performance {
  events?: unknown[];
  exitCode?: number;
  stderr?: string;
  /** Copilot's. */
  usageFile?: unknown;
  /** Bash, run in the program's folder after it has printed. `$RUN` counts from 1, and `$LOG` is a folder to write in. */
  script?: string;
}

export function recordingPath(program: string, scenario: string): string {
  return join(ROOT, 'packages/models/test/recordings', program, `${scenario}.jsonl`);
}

/** What the real program printed when it spoke to a scripted server. */
export function recorded(program: string, scenario: string): Performance & { events: unknown[] } {
  const lines = readFileSync(recordingPath(program, scenario), 'utf8').trim().split('\n');
  const [ending, ...events] = lines.map((line) => JSON.parse(line));
  return { ...ending, events };
}

/** A stand-in for an agent program. `env` puts it on PATH, ahead of any real one. */
export function fakeProgram(
  command: string,
  { events = [], exitCode = 0, stderr = '', usageFile, script = '' }: Performance,
) {
  const log = folder({ events: jsonLines(events), stderr, usage: usageFile ?? {} });
  const bin = folder({
    [command]: `#!/usr/bin/env bash
LOG='${log}'
[[ $1 == sandbox ]] && exit "$(cat "$LOG/probe-exit" 2>/dev/null || echo 0)"
RUN=1; until mkdir "$LOG/$RUN" 2>/dev/null; do RUN=$((RUN + 1)); done
printf '%s\\n' "$@" > "$LOG/$RUN/args"; env > "$LOG/$RUN/env"; cat > "$LOG/$RUN/stdin"; find . -type f | sort > "$LOG/$RUN/files"
for arg; do [[ $arg == --usage-output-file=* ]] && cp "$LOG/usage" "\${arg#*=}"; done
cat "$LOG/events"; cat "$LOG/stderr" >&2
${script}
exit ${exitCode}
`,
  });
  chmodSync(join(bin, command), 0o755);
  return {
    env: { PATH: `${bin}:${process.env.PATH}` },
    log,
    hasRun: (run = 1) => existsSync(join(log, String(run))),
    /** What one run was given: `args`, `env`, `stdin` or `files`. */
    seen: (what: string, run = 1) => readFileSync(join(log, String(run), what), 'utf8'),
  };
}
