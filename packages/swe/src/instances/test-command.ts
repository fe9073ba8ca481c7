import { SwarphError } from '@swarph/base';
import { parsePatchFiles, shellQuote } from '@swarph/workspace';
import { END_MARKER, START_MARKER } from '../logs/log-format.ts';
import type { Instance } from './instance.ts';
import { officialRepository } from './official-repositories.ts';

const FILES_PLACEHOLDER = '{files}';
/** The official harness hands the runner every other file of the test patch. */
const DATA_FILE = /(\.(json|png|txt|md|jpe?g|pkl|ya?ml|toml)|csv)$/;

/** The command that runs the hidden tests. */
export function gradingCommand(instance: Instance): string {
  const scripted = instance.test_command ? undefined : commandInEvalScript(instance.eval_script);
  if (scripted) return joinWords([scripted, officialRepository(instance.repo)?.lastArgument]);
  return testCommand(instance, instance.graded_test_files ?? hiddenTestFiles(instance));
}

/** The files of the test patch that a runner is given. One that it deletes would stop most runners. */
export function hiddenTestFiles({ test_patch }: Instance): string[] {
  return parsePatchFiles(test_patch)
    .filter(({ path, status }) => status !== 'deleted' && !DATA_FILE.test(path))
    .map(({ path }) => path);
}

/** The command that runs these files. A row's own command takes them only where it says `{files}`. */
export function testCommand(instance: Instance, files: readonly string[]): string {
  const { test_command: ownCommand, repo, version = '' } = instance;
  if (ownCommand) return ownCommand.replaceAll(FILES_PLACEHOLDER, () => files.map(shellQuote).join(' '));
  const official = officialRepository(repo);
  if (!official) throw new SwarphError(`${instance.instance_id}: the row has no test_command. Add one.`);
  const { command, commandByVersion = {}, argumentFor = (path) => path, lastArgument } = official;
  const start = Object.hasOwn(commandByVersion, version) ? commandByVersion[version] : command;
  return joinWords([start, ...files.map(argumentFor).map(shellQuote), lastArgument]);
}

export function takesTestFiles({ test_command: ownCommand }: Instance): boolean {
  return !ownCommand || ownCommand.includes(FILES_PLACEHOLDER);
}

/** The lines between an official script's markers. The rest of it applies the test patch, which swarph does itself. */
export function commandInEvalScript(script: string = ''): string | undefined {
  const lines = script.split(/\r?\n/);
  const start = lines.findLastIndex((line) => line.includes(START_MARKER));
  const end = lines.findLastIndex((line) => line.includes(END_MARKER));
  return start >= 0 && end > start + 1 ? lines.slice(start + 1, end).join('\n') : undefined;
}

const joinWords = (words: readonly (string | undefined)[]): string => words.filter(Boolean).join(' ');
