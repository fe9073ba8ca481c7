import { createProgram } from '../../packages/cli/src/program.ts';

type Command = Awaited<ReturnType<typeof createProgram>>;

export interface CommandHelp {
  /** As typed after `swarph`, such as "bench run". Empty for the program itself. */
  name: string;
  command: Command;
  /** What `--help` prints. */
  help: string;
}

/** Every command and group of commands, in the order of the help. It reads the source, and so needs no build. */
export async function listCommands(words: readonly string[] = []): Promise<CommandHelp[]> {
  let command = await createProgram(words);
  for (const word of words) command = command.commands.find((each) => each.name() === word)!;
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text), getOutHasColors: () => false }).outputHelp();
  const below = await Promise.all(command.commands.map((each) => listCommands([...words, each.name()])));
  return [{ name: words.join(' '), command, help }, ...below.flat()];
}
