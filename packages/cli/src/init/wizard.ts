import { confirm, isCancel, password, select, text } from '@clack/prompts';
import { SwarphError } from '@swarph/base';
import { DEFAULT_THEME, type InitOptions, type Provider, keyFault, listProviders } from '@swarph/bench';

/** Standard output is for results. */
const output = process.stderr;

/** Asks for whatever the flags leave open. */
export async function runWizard(flags: InitOptions): Promise<InitOptions> {
  return {
    ...flags,
    provider: flags.provider ?? (await askForProvider()),
    theme: flags.theme ?? (await askForTheme()),
    workflow: flags.workflow ?? (await askForWorkflow()),
    askForKey,
  };
}

async function askForProvider(): Promise<string> {
  const options = (await listProviders(process.env)).map((provider) => ({
    value: provider.name,
    hint: hintFor(provider),
  }));
  return answerTo(select({ message: 'Where do your models run?', options, output }));
}

function hintFor({ keyVariable, hasKey, isProgram }: Provider): string {
  if (keyVariable) return `${keyVariable} is ${hasKey ? 'set' : 'not set'}`;
  return isProgram ? 'an agent program, with its own login' : 'on this machine, with no key';
}

async function askForTheme(): Promise<string> {
  const question = text({
    message: 'What is your first pack called?',
    placeholder: DEFAULT_THEME,
    defaultValue: DEFAULT_THEME,
    output,
  });
  return (await answerTo(question)).trim() || DEFAULT_THEME;
}

function askForWorkflow(): Promise<boolean> {
  return answerTo(confirm({ message: 'Add a GitHub workflow that validates packs in pull requests?', output }));
}

function askForKey(variable: string): Promise<string | undefined> {
  const message = `Paste ${variable} to save it in .env, or press Enter to skip`;
  return answerTo(password({ message, validate: (key = '') => keyFault(key.trim()), output }));
}

async function answerTo<Answer>(question: Promise<Answer>): Promise<Exclude<Answer, symbol>> {
  const answer = await question;
  if (isCancel(answer)) throw new SwarphError('cancelled. Nothing was written.');
  return answer as Exclude<Answer, symbol>;
}
