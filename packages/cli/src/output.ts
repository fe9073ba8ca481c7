import type { Outcome } from '@swarph/base';
import { type Paint, jsonText, painter, plainLines, withoutWorkflowCommands } from '@swarph/report';

/** The meaning of each is the same for every command. */
export const EXIT: Record<Outcome, number> = { passed: 0, rejected: 1, 'not-run': 2 };

export type { Outcome };

export const paint: Paint = painter(process.stdout.isTTY && process.stdout.hasColors());

/** Results, and nothing else, go to standard output. */
export function print(text: string): void {
  printVerbatim(withoutWorkflowCommands(text));
}

/** For formats that escape others' text themselves: a page, and our own workflow commands. */
export function printVerbatim(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printResult<Result>(
  result: Result,
  asJson: boolean | undefined,
  asText: (result: Result, paint: Paint) => string,
): void {
  print(asJson ? jsonText(result) : asText(result, paint));
}

export function note(message: string): void {
  // GitHub's runner reads standard error too.
  const line = `${withoutWorkflowCommands(plainLines(message))}\n`;
  // Under `2>&1` both streams share a pipe, so a note must not land inside a result that is still being written.
  if (process.stdout.writableLength > 0) process.stdout.write('', () => process.stderr.write(line));
  else process.stderr.write(line);
}

export function warn(message: string): void {
  note(`warning: ${message}`);
}

export function complain(message: string): void {
  note(`error: ${message}`);
}

export function canAsk(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

export async function askYesOrNo(message: string): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  return (await confirm({ message, initialValue: false, output: process.stderr })) === true;
}

export async function confirmSetup(commands: readonly string[]): Promise<boolean> {
  if (!canAsk()) return false;
  for (const command of commands) note(`Setup command:\n${command}`);
  return askYesOrNo("Run this with the network, and with this machine's ports in reach? A yes is remembered.");
}
