import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { SwarphError, isRecord, quote, strings } from '@swarph/base';
import type { Price } from '../model.ts';
import { PLACEHOLDERS, listPlaceholders } from '../programs/placeholders.ts';
import { secretsIn } from '../programs/surroundings.ts';
import { APPLICATION_KEYS, readApplication } from './application-table.ts';
import { type Backend, HEADER_VALUE, type ModelEntry, type PremiumRates, isLoopback, parseHttpUrl } from './backend.ts';
import { KEEP_KEYS_OUT, type Table, TableProblem, readChoice, readTable, readText } from './table.ts';
import { readTomlFile } from './toml.ts';

const APIS = ['chat', 'responses', 'anthropic', 'vertex-anthropic'] as const;
const SERVER_KEYS = ['base_url', 'api', 'auth', 'headers', 'env_headers', 'egress'];
const MODEL_SERVER_KEYS = ['path', 'price', 'max_output_tokens', 'models', 'kind', 'usage'];
const SECRET_HEADER = /auth|key|token|secret|password|cookie/;
const OWN_HEADERS = /^(host|connection|transfer-encoding|content-\w+|accept-encoding)$/;

export function readProvidersFile(file: string, builtIn: ReadonlyMap<string, Backend>): Backend[] {
  const seen = new Set<string>();
  return Object.entries(readTomlFile(file)).map(([name, table]) => {
    try {
      const lowerName = name.toLowerCase();
      const existing = builtIn.get(lowerName);
      // Files from before there was an `anthropic` backend have a table of that name.
      if (existing && !existing.program?.rates && lowerName !== 'anthropic')
        throw new TableProblem('that is a built-in backend. Give the table another name.');
      if (seen.has(lowerName)) throw new TableProblem('an earlier table differs only in letter case. Rename one.');
      seen.add(lowerName);
      if (existing?.program?.rates)
        return {
          ...existing,
          definedIn: file,
          program: { ...existing.program, rates: readRates(table, existing.program.rates) },
        };
      return { ...readBackend(name, table), definedIn: file };
    } catch (error) {
      if (error instanceof TableProblem) throw new SwarphError(`${file}: ${quote(name)}: ${error.message}`);
      throw error;
    }
  });
}

function readBackend(name: string, value: unknown): Backend {
  if (!isRecord(value)) throw new TableProblem('a provider is a table: write [NAME], with base_url = "..." below it.');
  if (!/^[\w.-]+$/.test(name)) throw new TableProblem('a name may hold only letters, digits, ".", "_" and "-".');
  if ('command' in value) return readAgent(name, value);
  const api = readChoice(value.api, 'api', [...APIS, 'http']);
  if (api !== 'http' && 'body' in value) throw new TableProblem('body is for an application. Add api = "http".');
  const table = readTable(value, '', [...SERVER_KEYS, ...(api === 'http' ? APPLICATION_KEYS : MODEL_SERVER_KEYS)]);
  const url = parseHttpUrl(readText(table.base_url, 'base_url') ?? '');
  if (!url) throw new TableProblem('base_url must be an http or https URL, such as "https://example.com/v1".');
  checkEgress(table.egress, url);
  const server = {
    name,
    baseUrl: url.href,
    ...readAuth(table.auth, api === 'anthropic' ? 'x-api-key' : 'authorization'),
    ...readHeaders(table),
  };
  if (api === 'http') return { ...server, application: readApplication(table) };
  const kind = readText(table.kind, 'kind');
  const isChat = kind === undefined || kind === 'semantic';
  const chatPath = readChatPath(table, url);
  return {
    ...server,
    // A path of its own leads to one API only.
    api: api ?? (chatPath === undefined ? 'openai' : 'chat'),
    chatPath,
    models: readModels(table.models),
    price: readPrice(table.price),
    maxOutputTokens: readTokenLimit(table.max_output_tokens),
    refusal: isChat ? undefined : `the provider ${name} is no chat server: its kind must be "semantic" or left out.`,
  };
}

function readAgent(name: string, value: Table): Backend {
  const table = readTable(value, '', ['command', 'env', 'pass_env', 'reads', 'report']);
  const [command, ...args] = readList(table.command, 'command', '["my-agent", "--task", "{{task}}"]');
  if (!command || (command.includes('/') && !/^~?\//.test(command)))
    throw new TableProblem('command must start with the name of a program on PATH, or with its absolute path.');
  const env = readAgentVariables(table.env);
  const unknown = [...args, ...Object.values(env)]
    .flatMap(listPlaceholders)
    .find((used) => !PLACEHOLDERS.some((known) => known === used));
  if (unknown !== undefined)
    throw new TableProblem(`there is no placeholder ${quote(unknown)}. They are ${PLACEHOLDERS.join(', ')}.`);
  const reads = readList(table.reads, 'reads', '["/opt/my-agent"]').map(expandHome);
  if (!reads.every(isAbsolute)) throw new TableProblem('each path in reads must start with "/" or "~/".');
  const paths = readTable(table.report ?? {}, 'report.', ['cost_usd', 'turns', 'reply']);
  const pathOf = (fact: string): string => readText(paths[fact], `report.${fact}`) ?? fact;
  const agent = {
    args,
    env,
    passEnv: readList(table.pass_env, 'pass_env', '["OPENAI_API_KEY"]').map((variable) =>
      readVariableName(variable, 'pass_env'),
    ),
    reads,
    report: { cost_usd: pathOf('cost_usd'), turns: pathOf('turns'), reply: pathOf('reply') },
  };
  // Only the agent knows which server it calls.
  return {
    name,
    baseUrl: 'http://unknown.invalid',
    keyVariables: [],
    program: { command: expandHome(command), ownTokens: 0, agent },
  };
}

const expandHome = (path: string): string => path.replace(/^~(?=\/)/, () => homedir());

function readList(value: unknown = [], key: string, example: string): string[] {
  const { data: list } = strings.safeParse(value);
  if (list) return list;
  throw new TableProblem(`${key} must be a list of texts, such as ${example}.`);
}

function readAgentVariables(value: unknown = {}): Record<string, string> {
  if (!isRecord(value))
    throw new TableProblem(
      'env must be a table, such as env = { LOG_LEVEL = "info" }. For variables of yours, use pass_env.',
    );
  const variables = Object.fromEntries(
    Object.entries(value).map(([name, text]) => [name, readText(text, `env.${name}`)!]),
  );
  const secret = Object.keys(variables).find((name) => secretsIn({ [name]: 'set' }).length > 0);
  if (secret === undefined) return variables;
  throw new TableProblem(
    `env.${secret} may put a key in the file. Set it in your shell, and write pass_env = ["${secret}"].`,
  );
}

function checkEgress(egress: unknown, url: URL): void {
  if (egress === undefined || egress === 'external' || (egress === 'local' && isLoopback(url))) return;
  throw new TableProblem('egress must be "external", or "local" when base_url is on this machine.');
}

function readChatPath(table: Table, url: URL): string | undefined {
  const path = readText(table.path, 'path');
  if (path !== undefined && !path.startsWith('/')) throw new TableProblem('path must start with "/".');
  // Upstream's tables, which all have a kind, leave `/v1` out of base_url.
  const lacksVersion = table.kind !== undefined && !/\/v1\/?$/.test(url.pathname);
  return path ?? (lacksVersion ? '/v1/chat/completions' : undefined);
}

function readAuth(value: unknown, usualHeader: string): Pick<Backend, 'keyVariables' | 'keyCommand' | 'keyHeader'> {
  if (value === undefined) return { keyVariables: [] };
  const auth = readTable(value, 'auth.', ['env', 'command', 'header', 'scheme']);
  if (auth.env !== undefined && auth.command !== undefined)
    throw new TableProblem('give auth.env or auth.command, not both.');
  const source =
    auth.command === undefined
      ? { keyVariables: [readVariableName(auth.env, 'auth.env')] }
      : { keyVariables: [], keyCommand: readCommand(auth.command) };
  const name = readText(auth.header, 'auth.header')?.toLowerCase() ?? usualHeader;
  const scheme = readText(auth.scheme, 'auth.scheme')?.trim() ?? (name === 'authorization' ? 'Bearer' : '');
  if (!/^[\w-]+$/.test(name) || !/^[\w-]*$/.test(scheme)) {
    throw new TableProblem('auth.header and auth.scheme must each be one word, such as "Authorization" and "Bearer".');
  }
  return { ...source, keyHeader: { name, scheme } };
}

function readVariableName(value: unknown, key: string): string {
  const variable = readText(value, key) ?? '';
  // Many keys would pass for a variable's name, and the message about a missing variable would print them.
  const looksLikeKey = variable.length >= 20 && /[a-z]/.test(variable) && /\d/.test(variable);
  if (/^[A-Za-z_]\w*$/.test(variable) && !looksLikeKey) return variable;
  throw new TableProblem(`${key} must be the name of a variable. ${KEEP_KEYS_OUT}`);
}

function readCommand(value: unknown): string[] {
  const { data: command } = strings.safeParse(value);
  if (command?.[0]) return command;
  throw new TableProblem(
    'auth.command must list a program and its arguments, such as ["gcloud", "auth", "print-access-token"].',
  );
}

function readHeaders(table: Table): Pick<Backend, 'headers' | 'headerVariables'> {
  const headers = readHeaderTable(table.headers, 'headers').map(([name, value]) => {
    if (SECRET_HEADER.test(name)) {
      throw new TableProblem(
        `headers.${name} may put a key in the file. Name its variable: env_headers.${name} = "MY_KEY".`,
      );
    }
    if (typeof value === 'string' && HEADER_VALUE.test(value)) return [name, value] as const;
    throw new TableProblem(`headers.${name} must be one line of ASCII text, in quotes.`);
  });
  const variables = readHeaderTable(table.env_headers, 'env_headers').map(
    ([name, value]) => [name, readVariableName(value, `env_headers.${name}`)] as const,
  );
  return { headers: Object.fromEntries(headers), headerVariables: Object.fromEntries(variables) };
}

function readHeaderTable(value: unknown, key: string): [name: string, value: unknown][] {
  if (value === undefined) return [];
  if (!isRecord(value)) throw new TableProblem(`${key} must be a table, such as ${key} = { x-team = "SEARCH" }.`);
  return Object.entries(value).map(([written, field]) => {
    const name = written.toLowerCase();
    if (!/^[\w-]+$/.test(name)) throw new TableProblem(`each name in ${key} must be one word, such as x-team.`);
    if (OWN_HEADERS.test(name)) throw new TableProblem(`swarph sets the header ${name} itself. Take it out of ${key}.`);
    return [name, field];
  });
}

function readModels(value: unknown = {}): Map<string, ModelEntry> {
  const example = 'Write [NAME.models."MODEL"], with the id in quotes if it holds a dot.';
  if (!isRecord(value)) throw new TableProblem(`models must hold a table for each model. ${example}`);
  const entries = Object.entries(value).map(([id, fields]) => {
    try {
      return [id, readModel(fields)] as const;
    } catch (error) {
      if (!(error instanceof TableProblem)) throw error;
      // TOML reads `models.gpt-5.5` as the table `5` inside `gpt-5`.
      const hasInnerTable =
        !isRecord(fields) || Object.keys(fields).some((key) => key !== 'price' && isRecord(fields[key]));
      throw new TableProblem(`model ${quote(id)}: ${hasInnerTable ? example : error.message}`);
    }
  });
  return new Map(entries);
}

/** Only what is set, so that the rest comes from the provider's table. */
function readModel(value: unknown): ModelEntry {
  const table = readTable(value, '', ['same_as', 'api', 'price', 'max_output_tokens']);
  const entry: ModelEntry = {
    sameAs: readText(table.same_as, 'same_as'),
    api: readChoice(table.api, 'api', APIS),
    price: readPrice(table.price),
    maxOutputTokens: readTokenLimit(table.max_output_tokens),
  };
  return Object.fromEntries(Object.entries(entry).filter(([, field]) => field !== undefined));
}

function readPrice(value: unknown): Price | undefined {
  if (value === undefined) return undefined;
  const price = readTable(value, 'price.', [
    'in_per_mtok',
    'out_per_mtok',
    'cached_in_per_mtok',
    'cache_write_per_mtok',
    'source',
  ]);
  const dollars = (key: string): number => {
    const amount = price[key];
    if (isAmount(amount)) return amount;
    throw new TableProblem(`price.${key} must be a number of dollars per million tokens, 0 or more.`);
  };
  return {
    inPerMtok: dollars('in_per_mtok'),
    outPerMtok: dollars('out_per_mtok'),
    ...('cached_in_per_mtok' in price && { cachedInPerMtok: dollars('cached_in_per_mtok') }),
    ...('cache_write_per_mtok' in price && { cacheWritePerMtok: dollars('cache_write_per_mtok') }),
  };
}

function readTokenLimit(value: unknown): number | undefined {
  if (value === undefined || (isAmount(value) && Number.isInteger(value) && value > 0)) return value;
  throw new TableProblem('max_output_tokens must be a whole number, 1 or more.');
}

function readRates(value: unknown, usual: PremiumRates): PremiumRates {
  if (!isRecord(value)) throw new TableProblem('rates are a table: write [copilot], with allowance = 300 below it.');
  const table = readTable(value, '', ['billing', 'multipliers', 'usd_per_request', 'allowance']);
  const { multipliers = {}, usd_per_request: usdPerRequest = usual.usdPerRequest, allowance = usual.allowance } = table;
  const example = 'Put an id with a dot in quotes: multipliers = { "claude-sonnet-4.5" = 1 }.';
  if (!isRecord(multipliers) || !Object.values(multipliers).every(isAmount)) {
    throw new TableProblem(`multipliers must give each model a number, 0 or more. ${example}`);
  }
  if (!isAmount(usdPerRequest)) throw new TableProblem('usd_per_request must be a number of dollars, 0 or more.');
  if (!isAmount(allowance)) throw new TableProblem('allowance must be a number of premium requests, 0 or more.');
  return {
    multipliers: { ...usual.multipliers, ...(multipliers as Record<string, number>) },
    usdPerRequest,
    allowance,
    billing: readChoice(table.billing, 'billing', ['credits', 'premium-requests']) ?? 'either',
  };
}

function isAmount(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0;
}
