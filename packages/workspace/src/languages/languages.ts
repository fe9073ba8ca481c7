import type { Builder } from '../environments/builder.ts';
import type { CommitFiles } from '../environments/commit-files.ts';
import { go } from './go.ts';
import type { Language } from './language.ts';
import { node } from './node.ts';
import { python } from './python.ts';
import { rust } from './rust.ts';

export const LANGUAGES: readonly Language[] = [node, python, go, rust];

/** The languages of these files, the commonest first. */
export function languagesOf(paths: readonly string[]): Language[] {
  return LANGUAGES.map((language) => ({
    language,
    count: paths.filter((path) => language.sourceFile.test(path)).length,
  }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .map(({ language }) => language);
}

/** A project in one language may keep another's manifest for its tools, so the one with more files goes first. */
export async function planBuildOf(commit: CommitFiles): Promise<Builder | undefined> {
  const used = languagesOf([...commit.ids.keys()]);
  for (const language of used.length > 0 ? used : LANGUAGES) {
    const builder = await language.planBuild(commit);
    if (builder) return builder;
  }
  return undefined;
}
