import { existsSync, readFileSync } from 'node:fs';
import {
  type OptionsOf,
  SwarphError,
  alreadyThere,
  checkDestination,
  isFolder,
  quote,
  writeFileAtomically,
  z,
} from '@swarph/base';
import type { Pack } from '@swarph/engine';
import { DEFAULT_PACKS_DIR, criticLedgerOf, installImages, openRegistry, repliesPathOf } from '@swarph/packs';
import { criticLedgerFor, examinePack } from './validate/validate-pack.ts';
import type { Validation } from './validate/validation-report.ts';
import { validateOptions } from './validate/validate-options.ts';

export const addOptions = {
  ...validateOptions,
  /** Replaces an installed pack of the same theme. It never overrides a gate. */
  force: z.boolean(),
  /** The registry. The default is `packs` in the working folder. */
  packsDir: z.string(),
};

export type AddOptions = OptionsOf<typeof addOptions>;

export interface AddResult extends Pick<Validation, 'ok' | 'errors' | 'warnings' | 'outcome'> {
  version: 1;
  /** The files that were written: the pack, then its replies, its critic's readings and its folder of images. */
  written: string[];
  validation: Validation;
}

/** Installs a pack that passes the gates as `<slug of its theme>.json`, with its recorded replies and images. */
export async function addPack(input: string | Pack, options: AddOptions = {}): Promise<AddResult> {
  const { force, packsDir = DEFAULT_PACKS_DIR } = options;
  if (existsSync(packsDir) && !isFolder(packsDir))
    throw new SwarphError(`${packsDir} is not a folder. Give --packs-dir another.`);
  const { validation, source, pack } = await examinePack(input, options);
  const { ok, errors, warnings, outcome, theme, recorded } = validation;
  const result: AddResult = { ok, errors, warnings, version: 1, outcome, written: [], validation };
  if (!ok || !source || !pack || theme === null) return result;

  const { destinationFor } = await openRegistry();
  const destination = destinationFor(theme, packsDir);
  if (destination.exists && !force) {
    const { message } = alreadyThere(`${destination.file} already holds the theme ${quote(theme)}`);
    return { ...result, ok: false, outcome: 'rejected', errors: [message] };
  }

  const replies = repliesPathOf(destination.file);
  const { text, written: images } = await installImages(source.text, pack, destination.file);
  const readings = await installReadings(criticLedgerFor(source, options), criticLedgerOf(destination.file));
  if (recorded === null) {
    await writeFileAtomically(destination.file, text);
    const leftover = `${replies} was recorded for an earlier pack, and was left as it is. Record it again, or remove it.`;
    return {
      ...result,
      written: [destination.file, ...readings, ...images],
      warnings: existsSync(replies) ? [...warnings, leftover] : warnings,
    };
  }
  checkDestination(replies, true);
  // The pack goes last, so that a failure never leaves it installed without its replies.
  const lines =
    typeof options.replies === 'object' ? options.replies.map((line) => `${JSON.stringify(line)}\n`) : undefined;
  await writeFileAtomically(replies, lines?.join('') ?? readFileSync(recorded));
  await writeFileAtomically(destination.file, text);
  return { ...result, written: [destination.file, replies, ...readings, ...images] };
}

/** Without them, the warnings that the critic cleared would come back in the registry. */
async function installReadings(ledger: string | undefined, destination: string): Promise<string[]> {
  if (ledger === undefined) return [];
  checkDestination(destination, true);
  await writeFileAtomically(destination, readFileSync(ledger));
  return [destination];
}
