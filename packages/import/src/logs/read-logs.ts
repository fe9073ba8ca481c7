import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, decodeText, isFolder, isRecord } from '@swarph/base';
import { readBytes } from '../read/bytes.ts';
import { readInspectArchive, readInspectJson } from './inspect.ts';
import { readLmEval } from './lm-eval.ts';
import { resultsOfTable } from './promptfoo-table.ts';
import { readPromptfoo } from './promptfoo.ts';
import { parsePythonJson } from './python-json.ts';
import { type Log, MAX_LOG_MEGABYTES } from './sample.ts';

/** Every log has one of these, so another file is passed over even if it is no JSON. */
const LOG_FIELD = /"(eval|evalId|doc_id|resps|testIdx|successes)"\s*:/;
const WHAT_TO_GIVE =
  'Give a log of Inspect (.eval or JSON), a samples_*.jsonl of lm-evaluation-harness (--log_samples), or the output of `promptfoo eval -o results.json`.';

/** Reads logs, and the folders that hold them. In a folder, files of other kinds are passed over. */
export function readLogs(paths: readonly string[]): Log[] {
  const logs = [...new Set(paths)].flatMap((path) => {
    const hasFiles = isFolder(path);
    const names = hasFiles ? readdirSync(path, { recursive: true, encoding: 'utf8' }).sort() : [];
    const files = hasFiles
      ? names
          .filter((name) => /(?<!(^|[/\\])results_[\dT.-]+)\.(eval|jsonl?)(\.gz)?$/.test(name))
          .map((name) => join(path, name))
      : [path];
    const found = files.flatMap((file) => readLog(file) ?? []);
    if (found.length === 0)
      throw new SwarphError(`${path} ${hasFiles ? 'holds' : 'is'} no log with samples. ${WHAT_TO_GIVE}`);
    return found;
  });
  const empty = logs.find(({ samples }) => samples.length === 0);
  if (logs.every(({ samples }) => samples.length === 0))
    throw new SwarphError(`${empty!.file} holds no samples. Run the harness so that it logs them.`);
  return logs.filter(({ samples }) => samples.length > 0);
}

function readLog(file: string): Log | undefined {
  const bytes = readBytes(file, MAX_LOG_MEGABYTES);
  if (bytes.toString('latin1', 0, 2) === 'PK') return readInspectArchive(bytes, file);
  const text = decodeText(bytes, file);
  if (!LOG_FIELD.test(text)) return undefined;
  // Older versions of lm-evaluation-harness wrote one list.
  const values = parseValues(text, file).flat();
  const [first] = values;
  if (!isRecord(first)) return undefined;
  if (isRecord(first.eval)) return readInspectJson(first, file);
  if ('resps' in first) return readLmEval(values, file);
  if ('testIdx' in first) return readPromptfoo(values, file);
  // promptfoo's library gives the summary alone, and its command puts that under `results`.
  const { results, table, version } = isRecord(first.results) ? first.results : first;
  const description = isRecord(first.config) && first.config.description;
  if (!Array.isArray(results) || !(isRecord(first.results) || isRecord(first.stats))) return undefined;
  return readPromptfoo(version !== 3 && table ? resultsOfTable(table, file) : results, file, description);
}

/** One JSON value, or one on each line. */
function parseValues(text: string, file: string): unknown[] {
  const lines = /^\s*\{.*\}\s*\n\s*\{/.test(text) ? text.split('\n') : [text];
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [parsePythonJson(line)] : [];
    } catch (cause) {
      throw new SwarphError(
        `${file}${lines.length > 1 ? `:${index + 1}` : ''}: not valid JSON, or cut off. ${WHAT_TO_GIVE}`,
        { cause },
      );
    }
  });
}
