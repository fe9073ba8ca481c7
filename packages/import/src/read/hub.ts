import {
  type Env,
  HttpStatusError,
  MEGABYTE,
  SwarphError,
  listSome,
  messageOf,
  quote,
  requestBytes,
  z,
} from '@swarph/base';
import type { ImportOptions } from '../options.ts';
import type { Sheet } from '../table.ts';
import { parseParquet } from './parquet.ts';
import { numberItems, tabulate } from './records.ts';

const TIMEOUT_MS = 120_000;
const MAX_MEGABYTES = 100;
const LONGEST_QUOTE = 300;
const DATASET_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
/** The URLs of the Parquet files, by config and then by split. */
const LISTING = z.record(z.string(), z.record(z.string(), z.array(z.url())));

/** Reads one split of `hf:OWNER/NAME`, from the Parquet files that the Hub keeps of every dataset. */
export async function readHubDataset(source: string, options: ImportOptions): Promise<Sheet> {
  const { env = process.env } = options;
  const name = source.slice('hf:'.length);
  if (!DATASET_NAME.test(name)) {
    throw new SwarphError(`${source}: write hf:OWNER/NAME, and give --config and --split apart.`);
  }
  const download = (path: string): Promise<Buffer> =>
    downloadFromHub(path, env, env.HF_TOKEN).catch((cause: unknown) => {
      throw new SwarphError(`cannot download ${source}: ${explainFailure(cause, env)}`, { cause });
    });

  const configs = parseListing(await download(`api/datasets/${name}/parquet`), source);
  const config = choose('config', Object.keys(configs), options.config, source);
  const split = choose('split', Object.keys(configs[config]!), options.split, source);
  const shards: unknown[][] = [];
  let size = 0;
  for (const url of configs[config]![split]!) {
    // Only the path is taken, so that the token goes to no other host, and a mirror serves the files too.
    const bytes = await download(
      url.startsWith(`${hubUrl(env)}/`) ? url.slice(hubUrl(env).length + 1) : new URL(url).pathname.slice(1),
    );
    size += bytes.length;
    if (size > MAX_MEGABYTES * MEGABYTE) {
      throw new SwarphError(`${source}: the split is larger than the limit of ${MAX_MEGABYTES} MB.`);
    }
    shards.push(await parseParquet(bytes, source));
  }
  const sheet = tabulate(numberItems(shards.flat()), { unit: 'row', file: source }, options);
  return { ...sheet, name: `${config}/${split}` };
}

function explainFailure(error: unknown, env: Env): string {
  if (error instanceof SwarphError) return error.message;
  if (!(error instanceof HttpStatusError)) {
    return `${messageOf(error)}. Check ${env.HF_ENDPOINT ? 'HF_ENDPOINT' : 'the network'} and the proxy variables.`;
  }
  const token = env.HF_TOKEN?.trim();
  const said = readHubMessage(error);
  const quoted = said && quote(token ? said.replaceAll(token, '[hidden]') : said, LONGEST_QUOTE);
  return `${error.message}${quoted ? ` (${quoted})` : ''}. ${adviceFor(error, Boolean(token))}`;
}

function readHubMessage({ headers, body }: HttpStatusError): string | undefined {
  try {
    return z.object({ error: z.string() }).parse(JSON.parse(body)).error;
  } catch {
    return headers['x-error-message']?.toString();
  }
}

/** As the Hub's own client reads these. Without a token, a name that does not exist gets 401 too. */
function adviceFor({ status, headers }: HttpStatusError, hasToken: boolean): string {
  if (headers['x-error-code'] === 'GatedRepo') {
    return `Accept its terms on its page${hasToken ? ', with the account that HF_TOKEN belongs to' : ', and set HF_TOKEN'}.`;
  }
  if (status === 401 || status === 403) {
    return hasToken
      ? 'Check the name, and that HF_TOKEN is valid and may read this dataset.'
      : 'Check the name. A private or gated dataset needs HF_TOKEN.';
  }
  if (status === 429 || (status >= 500 && status !== 501)) return 'Try again later.';
  const instead = 'Download a file of the dataset and import that.';
  return status === 404 ? `Check the name. If it is right, the Hub has no Parquet copy. ${instead}` : instead;
}

function parseListing(bytes: Buffer, source: string): z.infer<typeof LISTING> {
  try {
    return LISTING.parse(JSON.parse(bytes.toString()));
  } catch (cause) {
    throw new SwarphError(`${source}: the Hub gave no list of Parquet files. Download a file and import that.`, {
      cause,
    });
  }
}

/** The one that is wanted, or the only one, or the usual one. */
function choose(flag: 'config' | 'split', names: string[], wanted: string | undefined, source: string): string {
  const usual = flag === 'config' ? 'default' : 'test';
  const chosen = wanted ?? (names.length === 1 ? names[0]! : usual);
  if (names.includes(chosen)) return chosen;
  const known = listSome(
    names.map((name) => quote(name)),
    60,
  );
  const cause = wanted === undefined ? `choose a ${flag}` : `no ${flag} is called ${quote(wanted)}`;
  throw new SwarphError(`${source}: ${cause}. --${flag} takes ${known || 'nothing, as the Hub lists none'}.`);
}

function hubUrl(env: Env): string {
  return (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
}

/** Gets a file from Hugging Face, or from `HF_ENDPOINT`. A redirect to another host drops the token. */
export async function downloadFromHub(path: string, env: Env, token?: string): Promise<Buffer> {
  // The client's own complaint about a header would quote the token.
  if (token && !/^[\x21-\x7e]+$/.test(token.trim()))
    throw new SwarphError('HF_TOKEN holds characters that no token has. Copy it again.');
  const headers = token ? { authorization: `Bearer ${token.trim()}` } : undefined;
  return requestBytes(`${hubUrl(env)}/${path}`, { env, headers, timeoutMs: TIMEOUT_MS, maxMegabytes: MAX_MEGABYTES });
}
