import { existsSync } from 'node:fs';
import { type Stored, amount, defineFormat, described, isRecord, readJsonLines, z } from '@swarph/base';
import { openLedger } from './ledger/ledger-file.ts';

export const journalEntryFormat = defineFormat({
  name: 'trajectory step',
  description: 'One line of a journal, or of the trajectory that is copied from it.',
  version: 3,
  schema: z.object({
    id: z.string(),
    after: described('The step before it. A run that starts anew makes a new branch.', z.nullable(z.string())),
    kind: described('Such as `session`, `reply`, `tool`, `message`, `verification` or `result`.', z.string()),
    seconds: amount,
    value: z.optional(z.unknown()),
  }),
  migrations: {
    1(entry: { value: unknown }) {
      if (!isRecord(entry.value) || !('move' in entry.value)) return entry;
      const { move: toolUse, ...reply } = entry.value;
      return { ...entry, value: { ...reply, toolUse } };
    },
    2(entry: { kind: string; value: unknown }) {
      if (entry.kind !== 'reply' || !isRecord(entry.value)) return entry;
      const { toolUse, ...reply } = entry.value;
      return { ...entry, value: { ...reply, ...migrateToolUse(toolUse as ToolUseOfVersion2 | undefined) } };
    },
  },
});

interface ToolUseOfVersion2 {
  toolCalls: unknown[];
  content: Record<string, unknown>[];
  isUnparsed?: boolean;
}

function migrateToolUse(toolUse: ToolUseOfVersion2 | undefined): object {
  if (!toolUse) return { toolCalls: [] };
  const parts = toolUse.content.map(({ toolCallId, toolName, ...part }) =>
    part.type === 'tool-call' ? { ...part, id: toolCallId, name: toolName } : part,
  );
  return { toolCalls: toolUse.toolCalls, parts, ...(toolUse.isUnparsed && { hasMalformedCall: true }) };
}

export type JournalEntry = Stored<typeof journalEntryFormat>;

export interface Step<Value> {
  value: Value;
  seconds: number;
  isReplayed: boolean;
}

/** The steps of a long job, each kept as soon as it is done. Running the job again replays them, then carries on. */
export interface Journal {
  /**
   * The value must be plain JSON. A step that throws is not recorded. If `isUsable` turns a recorded value down, the
   * step is done again, and so is every step after it.
   */
  step<Value>(
    kind: string,
    produce: () => Promise<Value>,
    isUsable?: (recorded: Value) => boolean,
  ): Promise<Step<Value>>;
}

export function createJournal(
  earlier: readonly JournalEntry[],
  keep: (entry: JournalEntry) => void | Promise<void>,
): Journal {
  let ahead = [...earlier];
  let after: string | null = null;
  return {
    async step<Value>(kind: string, produce: () => Promise<Value>, isUsable = (_recorded: Value) => true) {
      const recorded = ahead.shift();
      if (recorded?.kind === kind && isUsable(recorded.value as Value)) {
        after = recorded.id;
        return { value: recorded.value as Value, seconds: recorded.seconds, isReplayed: true };
      }
      ahead = [];
      const startedAt = performance.now();
      const value = await produce();
      const seconds = Math.round(performance.now() - startedAt) / 1000;
      const entry: JournalEntry = {
        version: journalEntryFormat.version,
        id: crypto.randomUUID(),
        after,
        kind,
        seconds,
        value,
      };
      after = entry.id;
      await keep(entry);
      return { value, seconds, isReplayed: false };
    },
  };
}

export function appendToJournal(path: string, entry: JournalEntry): void {
  const file = openLedger<JournalEntry>(path);
  try {
    file.append(entry);
    if (entry.kind === 'reply') file.flushSoon();
  } finally {
    file.close();
  }
}

/** The branch that was written to last. Torn lines are steps that did not finish. */
export function readJournal(path: string): JournalEntry[] {
  if (!existsSync(path)) return [];
  const byId = new Map<string | null, JournalEntry>();
  let entry: JournalEntry | undefined;
  for (const line of readJsonLines(path)) {
    const read = line.fault === undefined ? journalEntryFormat.tryParse(line.value, path) : undefined;
    if (!read || byId.has(read.id) || (read.after !== null && !byId.has(read.after))) continue;
    entry = read;
    byId.set(entry.id, entry);
  }
  const branch: JournalEntry[] = [];
  for (; entry; entry = byId.get(entry.after)) branch.push(entry);
  return branch.reverse();
}

/** Sets a journal's steps aside, so that no later run resumes from them. */
export function restartJournal(path: string): void {
  const { version } = journalEntryFormat;
  if (existsSync(path))
    appendToJournal(path, { version, id: crypto.randomUUID(), after: null, kind: 'restart', seconds: 0 });
}
