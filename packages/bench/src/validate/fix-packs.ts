import { existsSync } from 'node:fs';
import { unlessUnfit, writeFileAtomically } from '@swarph/base';
import { fixPackText, readPackFile, repliesPathOf } from '@swarph/packs';

/** Rewrites the files, and gives a line for each fix. */
export async function fixPacks(files: readonly string[]): Promise<string[]> {
  const lines: string[] = [];
  // The gates report a file that cannot be read.
  for (const source of files.flatMap((file) => unlessUnfit(() => readPackFile(file)) ?? [])) {
    const { text, fixes } = fixPackText(source);
    if (fixes.length === 0) continue;
    await writeFileAtomically(source.file, text);
    lines.push(...fixes);
    if (existsSync(repliesPathOf(source.file)))
      lines.push(`${source.file}: the recorded replies to those tasks are for the old text. Record them again.`);
  }
  return lines;
}
