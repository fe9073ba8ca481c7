import { isUtf8 } from 'node:buffer';
import { MEGABYTE } from '@swarph/base';
import { shellQuote } from '@swarph/workspace';
import { z } from 'zod';
import { replaceText } from './replace-text.ts';
import type { ToolContext } from './shell.ts';
import { type Tool, defineTool } from './tool.ts';

const LINES_PER_READ = 200;
const CHARACTERS_PER_READ = 11_000;
const LONGEST_LINE = 400;
const MOST_MATCHES = 50;
const LARGEST_FILE_BYTES = 2 * MEGABYTE;

const noNul = z
  .string()
  .min(1)
  .refine((text) => !text.includes('\0'), 'no NUL characters');
/** Small models often quote their numbers. */
const lineNumber = z.coerce.number<number>().min(1).optional();

/** Follows the links in `$file`, which need not exist. `realpath -m` would, and macOS and BusyBox lack it. */
const RESOLVE_FILE = `
case "$file" in /*) ;; *) file="$PWD/$file";; esac
rest= links=0
while [ ! -d "$file" ]; do
  if [ -L "$file" ]; then
    [ $((links += 1)) -lt 40 ] || { echo 'That path is a loop of links.'; exit 1; }
    target=$(readlink "$file")
    case "$target" in /*) file=$target;; *) file="$(dirname "$file")/$target";; esac
  else rest="/$(basename "$file")$rest" file=$(dirname "$file"); fi
done
file="$(cd -P "$file" && pwd -P)$rest"
case "$rest/" in */../*) file=/;; esac`;

/** File access goes through the sandbox like any command, so a link cannot lead to the host's files. */
function inRepository(path: string, script: string): string {
  return [
    `file=${shellQuote(path)}${RESOLVE_FILE}`,
    `case "$file" in "$(pwd -P)" | "$(pwd -P)"/*) ;; *) echo 'That path is outside the repository. Use bash for $TMPDIR.'; exit 1;; esac`,
    script,
  ].join('\n');
}

const POSIX_CLASSES: Record<string, string> = { d: '0-9', s: '[:space:]', w: '[:alnum:]_' };

/** Models write Perl's classes and groups, which POSIX grep takes for plain letters. */
function toPosixPattern(pattern: string): string {
  const inBrackets = (set: string): string => set.replace(/\\([dsw])/g, (_, name: string) => POSIX_CLASSES[name]!);
  return pattern.replace(/\[(?:\[:\w+:\]|[^\]])+\]|\\[^]|\(\?:/g, (token) => {
    if (token === '(?:') return '(';
    if (token.startsWith('[')) return inBrackets(token);
    const members = POSIX_CLASSES[token[1]!.toLowerCase()];
    return members ? `[${/[A-Z]/.test(token) ? '^' : ''}${members}]` : token === '\\t' ? '\t' : token;
  });
}

async function readText(
  { workspace, commandTimeoutMs: timeoutMs }: ToolContext,
  path: string,
): Promise<{ text: string } | { fault: string }> {
  const script = [
    'if [ -d "$file" ]; then echo "That is a folder. It holds:"; ls -Ap "$file"; exit 1; fi',
    '[ -f "$file" ] || { echo "There is no such file. Use search, or ls in bash."; exit 1; }',
    `head -c ${LARGEST_FILE_BYTES + 1} "$file" | base64`,
  ].join('\n');
  const { exitCode, output } = await workspace.exec(inRepository(path, script), {
    timeoutMs,
    maxOutputBytes: 2 * LARGEST_FILE_BYTES,
  });
  if (exitCode !== 0) return { fault: output };
  const bytes = Buffer.from(output, 'base64');
  if (bytes.length > LARGEST_FILE_BYTES || !isUtf8(bytes))
    return { fault: 'That file is too large, or not UTF-8 text. Use bash.' };
  return { text: bytes.toString() };
}

/** Gives the reason if it fails. */
async function writeText(
  { workspace, commandTimeoutMs: timeoutMs }: ToolContext,
  path: string,
  text: string,
): Promise<string | undefined> {
  const script = 'mkdir -p "$(dirname "$file")" && cat > "$file"';
  const { exitCode, output } = await workspace.exec(inRepository(path, script), { timeoutMs, stdin: text });
  return exitCode === 0 ? undefined : `Not written. ${output}`;
}

function excerpt(text: string, first: number, last: number): string {
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
  const start = Math.max(1, Math.floor(first));
  let shown = '';
  let next = start;
  for (; next <= Math.min(last, lines.length) && shown.length < CHARACTERS_PER_READ; next += 1) {
    const line = lines[next - 1] ?? '';
    shown += `${next}\t${line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)} [line cut]` : line}\n`;
  }
  if (next === start) return `The file has only ${lines.length} lines.`;
  return `${shown}[lines ${start} to ${next - 1} of ${lines.length}]`;
}

export function readTool(toolContext: ToolContext): Tool {
  return defineTool({
    name: 'read',
    description: `Show up to ${LINES_PER_READ} numbered lines of a file.`,
    input: z.object({ path: noNul, from_line: lineNumber, to_line: lineNumber }),
    async run({ path, from_line: first = 1, to_line: last = Infinity }) {
      const file = await readText(toolContext, path);
      return 'fault' in file
        ? file.fault
        : excerpt(file.text, first, Math.min(Math.max(first, last), first + LINES_PER_READ - 1));
    },
  });
}

export function searchTool({ workspace, commandTimeoutMs: timeoutMs }: ToolContext): Tool {
  return defineTool({
    name: 'search',
    description: 'Find the lines that match an extended regular expression, in the repository or under a path.',
    input: z.object({ pattern: noNul, path: z.string().optional() }),
    async run({ pattern, path }) {
      if (/\(\?<?[=!]/.test(pattern)) return 'Not searched: lookaheads and lookbehinds are not supported.';
      const where = path?.replaceAll('\0', '') || '.';
      const skipped = String.raw`\( -name .git -o -name node_modules -o -name .venv \) -prune`;
      const flags = pattern.startsWith('(?i)') ? '-inHIE' : '-nHIE';
      const grep = `grep ${flags} -e ${shellQuote(toPosixPattern(pattern.replace(/^\(\?i\)/, '')))}`;
      const search = `find -H ${shellQuote(where.startsWith('/') ? where : `./${where}`)} ${skipped} -o -type f -exec ${grep} {} + 2>&1`;
      const { output } = await workspace.exec(
        inRepository(where, `${search} | head -n ${MOST_MATCHES + 1} | cut -c 1-240`),
        { timeoutMs },
      );
      const matches = output
        .split('\n')
        .filter(Boolean)
        .map((line) => line.replace(/^(\.\/)+/, ''));
      if (matches.length <= MOST_MATCHES) return matches.join('\n') || 'No line matches.';
      return `${matches.slice(0, MOST_MATCHES).join('\n')}\n[more lines match: narrow the pattern or the path]`;
    },
  });
}

export function editTool(toolContext: ToolContext): Tool {
  return defineTool({
    name: 'edit',
    description: 'Replace old_text, which must stand once in the file, with new_text.',
    input: z.object({ path: noNul, old_text: z.string().min(1), new_text: z.string() }),
    changesState: true,
    async run({ path, old_text: before, new_text: after }) {
      const file = await readText(toolContext, path);
      if ('fault' in file) return file.fault;
      if (before === after) return 'Not edited: old_text and new_text are the same.';
      const result = replaceText(file.text, before, after);
      if ('content' in result) {
        const fault = await writeText(toolContext, path, result.content);
        return fault ?? `Edited. It now reads:\n${excerpt(result.content, result.firstLine - 3, result.lastLine + 3)}`;
      }
      if (result.fault === 'ambiguous')
        return `Not edited: old_text stands on lines ${result.lines.join(', ')}. Include more lines.`;
      const line = result.nearestLine;
      const hint = line
        ? `The nearest text is:\n${excerpt(file.text, line - 2, line + before.split('\n').length + 1)}`
        : 'Read it first.';
      return `Not edited: old_text is not in the file. ${hint}`;
    },
  });
}

export function writeTool(toolContext: ToolContext): Tool {
  return defineTool({
    name: 'write',
    description: 'Create a file, or replace all of it.',
    input: z.object({ path: noNul, content: z.string() }),
    changesState: true,
    async run({ path, content }) {
      const old = await readText(toolContext, path);
      // Otherwise every line of a CRLF file would show as changed.
      const text = 'text' in old && old.text.includes('\r\n') ? content.split(/\r?\n/).join('\r\n') : content;
      return (await writeText(toolContext, path, text)) ?? `Wrote ${path}.`;
    },
  });
}
