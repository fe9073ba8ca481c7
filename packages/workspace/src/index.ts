export type * from './sandbox.ts';
export { findIgnored } from './changes/changed-paths.ts';
export { copyOut } from './changes/copy-out.ts';
export { type DiffOptions, diffOf } from './changes/diff-of.ts';
export { restorePaths } from './changes/restore-paths.ts';
export { type GitOptions, git, gitBytes, splitAtNul, tryGit } from './host/git.ts';
export { applyPatch } from './patch/apply-patch.ts';
export { type PatchFile, listPatchPaths, parsePatchFiles } from './patch/parse-patch-files.ts';
export { chooseSandbox } from './open/choose-sandbox.ts';
export { shellQuote } from '@swarph/base';
export { packRepository, unpackRepository } from './checkout/bundle.ts';
export { isOwnerAndName } from './checkout/source.ts';
export { findShortage } from './sandboxes/limits.ts';
export { removeFolder } from './host/folders.ts';
export { DIFF_AS_BINARY, initRepository } from './checkout/repository.ts';
export {
  type ConsentOptions,
  askForSetupConsent,
  describeBuild,
  describeUnbuilt,
  isSetupAccepted,
  requireSetupConsent,
} from './environments/setup-consent.ts';
export { type CommitFiles, openCommitFiles } from './environments/commit-files.ts';
export { type Language, type Runner, foldersAbove } from './languages/language.ts';
export { LANGUAGES, languagesOf } from './languages/languages.ts';
export { findToolchainObstacle } from './environments/toolchains.ts';
export { withWorkspace } from './sandbox.ts';
