import { join } from 'node:path';
import { type Env, SwarphError, isRecord, readTextFile } from '@swarph/base';
import { parseJson } from '../json.ts';
import { type Route, existingFiles, pickSettings, pickVariables, projectFolders, refuseOtherRoute } from './route.ts';
import { NETWORK_VARIABLES } from './surroundings.ts';

const MAX_MEGABYTES = 4;

/** Its login, its address, the switches that choose a cloud, and what gateways ask for. */
export const CLAUDE_VARIABLES = new RegExp(
  `^(${[
    'ANTHROPIC_\\w+',
    'CLAUDE_CONFIG_DIR',
    'CLAUDE_CODE_(USE_\\w+|SKIP_\\w+_(AUTH|CREDENTIAL_CHECK))',
    'CLAUDE_CODE_(OAUTH_TOKEN|MAX_RETRIES|CLIENT_\\w+|CERT_STORE|\\w+_HELPER(_TTL_MS)?|DISABLE_EXPERIMENTAL_BETAS)',
    'DISABLE_PROMPT_CACHING',
  ].join('|')})$`,
);

/** Given only when a cloud is switched on, as they open more than a model. */
const CLOUD_VARIABLES = /^(AWS|AZURE|GOOGLE|GCLOUD|CLOUDSDK|CLOUD_ML|VERTEX_REGION|IDENTITY|MSI)_\w+$/;
/** Any switch counts but for those that choose a tool or plugins, so that a cloud of a later release is kept too. */
const CLOUD_SWITCH = /^CLAUDE_CODE_USE_(?!\w+_(TOOL|PLUGINS)$)/;
const ADDRESS = /^ANTHROPIC_(\w+_)?BASE_URL$/;

/** Commands that give credentials, limits on the login, and a cloud's names for models. */
const LOGIN_SETTINGS = [
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
  'proxyAuthHelper',
  'forceLoginGatewayUrl',
  'forceLoginMethod',
  'forceLoginOrgUUID',
  'modelOverrides',
];

/** `--restricted` ignores the user's settings file, where the setup wizard for Bedrock and Vertex writes its choice. */
export function findClaudeRoute(shell: Env, cwd: string): Route {
  const folder = shell.CLAUDE_CONFIG_DIR || (shell.HOME && join(shell.HOME, '.claude'));
  const [userFile] = existingFiles(folder ? [join(folder, 'settings.json')] : []);
  const settings = userFile ? readSettings(userFile) : {};
  // The settings file wins over the shell, as it does in Claude Code.
  const env = { ...shell, ...variablesIn(settings) };

  const projectFiles = projectFolders(cwd).flatMap((project) =>
    ['settings.json', 'settings.local.json'].map((name) => join(project, '.claude', name)),
  );
  for (const file of existingFiles(projectFiles)) {
    const wanted = variablesIn(readSettings(file));
    refuseOtherRoute('Claude Code', file, { ...switchedOn(wanted), ...pickVariables(wanted, ADDRESS) }, env);
  }

  const clouds = Object.keys(switchedOn(env)).sort();
  const given = [CLAUDE_VARIABLES, NETWORK_VARIABLES, ...(clouds.length > 0 ? [CLOUD_VARIABLES] : [])];
  return {
    env: Object.assign({}, ...given.map((names) => pickVariables(env, names))) as Env,
    settings: pickSettings(settings, LOGIN_SETTINGS),
    name: clouds.map((name) => name.replace(CLOUD_SWITCH, '').toLowerCase()).join() || undefined,
  };
}

function readSettings(file: string): Record<string, unknown> {
  const settings = parseJson(readTextFile(file, MAX_MEGABYTES).trim() || '{}');
  if (isRecord(settings)) return settings;
  throw new SwarphError(`${file} holds no JSON object, so it is unknown where Claude Code may send prompts. Fix it.`);
}

function variablesIn({ env }: Record<string, unknown>): Env {
  return isRecord(env) ? Object.fromEntries(Object.entries(env).map(([name, value]) => [name, String(value)])) : {};
}

function switchedOn(env: Env): Env {
  const switches = Object.entries(pickVariables(env, CLOUD_SWITCH));
  return Object.fromEntries(switches.filter(([, value = '']) => /^(1|true|yes|on)$/i.test(value.trim())));
}
