import { join } from 'node:path';
import { type Env, hashOf, isRecord } from '@swarph/base';
import { readTomlFile } from '../backends/toml.ts';
import { at, textAt } from '../json.ts';
import { DIRECT, type Route, existingFiles, pickSettings, pickVariables } from './route.ts';

type Table = Record<string, unknown>;

const LOGIN_SETTINGS = [
  'chatgpt_base_url',
  'cli_auth_credentials_store',
  'forced_chatgpt_workspace_id',
  'forced_login_method',
];

/** What a provider needs that signs its requests, gets a token from a command, or runs on this machine. */
const PROVIDER_VARIABLES = /^(AWS|AZURE|GOOGLE|CLOUDSDK|CODEX_OSS)_\w+$/;

/** `--ignore-user-config` keeps MCP servers and hooks out, and would drop the user's provider with them. */
export function findCodexRoute(shell: Env): Route {
  const folder = shell.CODEX_HOME || (shell.HOME && join(shell.HOME, '.codex'));
  const [file] = existingFiles(folder ? [join(folder, 'config.toml')] : []);
  if (!file) return DIRECT;
  const config = withProfile(readTomlFile(file));
  const login = pickSettings(config, LOGIN_SETTINGS);

  const id = textAt(config, 'model_provider') ?? 'openai';
  if (id === 'openai') {
    const address = shell.CODEX_BASE_URL?.trim() || textAt(config, 'openai_base_url');
    return { env: address ? { CODEX_BASE_URL: address } : {}, settings: login };
  }

  // Codex has built-in providers too, which need no table.
  const table = at(config, 'model_providers', id);
  const { provider, secrets } = moveSecretsToVariables(isRecord(table) ? table : {});
  const named = [provider.env_key, ...Object.values(tableAt(provider, 'env_http_headers'))].map(String);
  const hasOwnKey = provider.env_key !== undefined;
  return {
    env: {
      ...(!hasOwnKey && pickVariables(shell, PROVIDER_VARIABLES)),
      ...Object.fromEntries(Object.entries(shell).filter(([name]) => named.includes(name))),
      ...secrets,
    },
    // The default model goes with its provider, as it may name a deployment. `--model` wins over it.
    settings: {
      ...login,
      ...pickSettings(config, ['model', 'model_provider']),
      ...(isRecord(table) && { model_providers: { [id]: provider } }),
    },
    name: `${id}-${hashOf(JSON.stringify([provider.base_url, config.model])).slice(0, 8)}`,
  };
}

/** Releases before 0.134 let the file choose one of its own profiles. */
function withProfile(config: Table): Table {
  const name = textAt(config, 'profile');
  return name === undefined ? config : { ...config, ...tableAt(config, 'profiles', name) };
}

/** The table goes on a command line, which other users of the machine can read. */
function moveSecretsToVariables(table: Table): { provider: Table; secrets: Env } {
  const { experimental_bearer_token: token, http_headers: _headers, ...provider } = table;
  const secrets: Record<string, string> = {};
  if (typeof token === 'string' && provider.env_key === undefined) {
    secrets.SWARPH_PROVIDER_TOKEN = token;
    provider.env_key = 'SWARPH_PROVIDER_TOKEN';
  }
  for (const [index, [header, value]] of Object.entries(tableAt(table, 'http_headers')).entries()) {
    const variable = `SWARPH_PROVIDER_${index}_HEADERS`;
    secrets[variable] = String(value);
    provider.env_http_headers = { [header]: variable, ...tableAt(provider, 'env_http_headers') };
  }
  return { provider, secrets };
}

function tableAt(config: Table, ...path: string[]): Table {
  const value = at(config, ...path);
  return isRecord(value) ? value : {};
}
