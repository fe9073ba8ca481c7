import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { environmentOutside } from './checkout.mjs';

/**
 * @typedef {ReturnType<typeof readSettings>} Settings
 * @typedef {{ sha: string, repo?: { full_name: string } | null }} Branch
 * @typedef {{ base: Branch, head?: Branch, user?: { login: string } }} PullRequest
 * @typedef {{ pull_request?: PullRequest, merge_group?: { base_sha: string } }} Event
 */

const AGENT_PROGRAM = /(^|[,:])\s*(claude|codex|gemini-cli|copilot)\s*($|[,:])/i;

/** The action's inputs, with the defaults that depend on the event. */
export function readSettings() {
  const { SWARPH_INPUTS, GITHUB_EVENT_PATH, GITHUB_WORKSPACE } = process.env;
  const inputs = JSON.parse(SWARPH_INPUTS);
  const event = GITHUB_EVENT_PATH ? JSON.parse(readFileSync(GITHUB_EVENT_PATH, 'utf8')) : {};
  /** @param {string} name */
  const text = (name) => String(inputs[name] ?? '').trim();
  /**
   * @param {string} name
   * @param {string[]} words
   */
  const choice = (name, words) => {
    if (words.includes(text(name).toLowerCase())) return text(name).toLowerCase();
    throw new Error(`The input "${name}" must be one of ${words.join(', ')}, not "${text(name)}".`);
  };
  // An expression such as `${{ vars.STRICT }}` gives an empty input where it is unset.
  /** @param {string} name */
  const isOn = (name, otherwise = false) =>
    text(name) === '' ? otherwise : choice(name, ['true', 'false']) === 'true';
  /** @param {string} name */
  const models = (name) => {
    if (!AGENT_PROGRAM.test(text(name))) return text(name);
    throw new Error(
      `The input "${name}" names an agent program, which would load the change's settings. Name an API model.`,
    );
  };

  /** @param {string} name */
  const amount = (name) => {
    if (/^(\d+\.?\d*|\.\d+)?$/.test(text(name))) return text(name) === '' ? undefined : Number(text(name));
    throw new Error(`The input "${name}" must be a plain number, not "${text(name)}".`);
  };
  if (text('models') ? !text('run-pack') : text('run-pack') || text('baseline'))
    throw new Error('The inputs "models" and "run-pack" go together, and "baseline" needs both.');
  if (!text('baseline') && (text('margin') || text('min-accuracy')))
    throw new Error('The inputs "margin" and "min-accuracy" need "baseline".');

  const path = resolve(GITHUB_WORKSPACE, text('path'));
  if (!existsSync(path)) throw new Error(`The input "path" names ${path}, which does not exist. Check it out first.`);
  const checkout = realpathSync(path);
  return {
    checkout,
    isProposedChange: Boolean(event.pull_request ?? event.merge_group),
    packs: text('packs')
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
    base: text('base') || findBase(event, checkout),
    changedOnly: isOn('changed-only', true),
    strict: isOn('strict'),
    referenceModels: models('reference-models'),
    criticModel: models('critic-model'),
    judge: models('judge'),
    whyOffline: whyOffline(choice('offline', ['auto', 'true', 'false']), event),
    maxUsd: amount('max-usd'),
    allowUnpriced: isOn('allow-unpriced'),
    models: models('models'),
    providers: text('providers'),
    runPack: text('run-pack'),
    baseline: text('baseline'),
    margin: amount('margin'),
    minAccuracy: amount('min-accuracy'),
    review: isOn('review'),
    reviewModel: models('review-model'),
    docsUrl: text('docs-url') || ownDocsUrl(),
  };
}

/**
 * A pull request is checked out as a merge commit, whose first parent is the base branch as it is now. The event's own
 * `base.sha` can be older, and the base's later changes would then count as the pull request's.
 * @param {Event} event
 * @param {string} checkout
 */
function findBase({ pull_request: pullRequest, merge_group: mergeGroup }, checkout) {
  if (!pullRequest) return mergeGroup?.base_sha;
  const options = { cwd: checkout, env: environmentOutside(checkout) };
  const [header = ''] = String(spawnSync('git', ['cat-file', 'commit', 'HEAD'], options).stdout ?? '').split('\n\n');
  const [first, second] = [...header.matchAll(/^parent (\w+)$/gm)].map(([, id]) => id);
  return second !== undefined && second === pullRequest.head?.sha ? first : pullRequest.base.sha;
}

/**
 * Undefined if models may be called.
 * @param {string} offline
 * @param {Event} event
 */
function whyOffline(offline, { pull_request: pullRequest }) {
  if (offline === 'true') return 'the workflow sets offline';
  if (offline === 'false' || !pullRequest) return undefined;
  if (pullRequest.user?.login === 'dependabot[bot]') return 'the pull request is from Dependabot';
  // The head's repository is null once a fork is deleted.
  const isOwn = pullRequest.head?.repo && pullRequest.head.repo.full_name === pullRequest.base.repo?.full_name;
  return isOwn ? undefined : 'the pull request is from a fork';
}

function ownDocsUrl() {
  const { GITHUB_SERVER_URL: server, SWARPH_REPOSITORY: repository, SWARPH_REF: ref } = process.env;
  return server && repository && ref ? `${server}/${repository}/blob/${ref}/docs` : undefined;
}
