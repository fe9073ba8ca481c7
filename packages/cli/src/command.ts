// Each command is one file, with its flags and its action. Only the chosen command's file is loaded.
import { messageOf } from '@swarph/base';
import type { Command } from 'commander';
import { EXIT, type Outcome } from './output.ts';

interface CommandModule {
  /** `args` are the words after the command's name, if it was chosen. A group loads its subcommands by them. */
  addCommand(parent: Command, args?: readonly string[]): void | Promise<void>;
}

/** By name, in the order of the help. */
export type CommandTable = Record<string, () => Promise<CommandModule>>;

/** Adds the command that `args` name. If they name none, the help or a suggestion needs them all. */
export async function addCommands(parent: Command, table: CommandTable, args: readonly string[]): Promise<void> {
  const [name = '', ...rest] = args.filter((word, index) => word !== '--' && (index > 0 || word !== 'help'));
  if (Object.hasOwn(table, name)) return (await table[name]!()).addCommand(parent, rest);
  for (const load of Object.values(table)) await (await load()).addCommand(parent);
}

export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  swarph ${line}`).join('\n')}`;
}

/** How a command ended. A long one adds a few words for `--notify`. */
export type CommandResult = Outcome | { outcome: Outcome; summary: string };

/** Makes a command's outcome the exit code, and posts it for `--notify`. */
export function asAction<Arguments extends unknown[]>(
  action: (...args: Arguments) => Promise<CommandResult>,
): (this: Command, ...args: Arguments) => Promise<void> {
  return async function (...args) {
    const { notify: wantsNotice, dryRun } = this.opts();
    const notify = wantsNotice && !dryRun ? (await import('./notify.ts')).createNotifier(process.env) : undefined;
    const command = this.parent?.parent ? `${this.parent.name()} ${this.name()}` : this.name();
    const ending = await action(...args).catch(async (error: unknown) => {
      await notify?.({ command, outcome: 'not-run', summary: messageOf(error) });
      throw error;
    });
    const { outcome, summary } = typeof ending === 'string' ? { outcome: ending, summary: '' } : ending;
    process.exitCode = EXIT[outcome];
    await notify?.({ command, outcome, summary });
  };
}
