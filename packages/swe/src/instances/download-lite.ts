import { type Env, MEGABYTE, SwarphError, messageOf, writeFileAtomically } from '@swarph/base';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { parseParquet } from './parquet.ts';

const PATH_ON_HUB = 'datasets/SWE-bench/SWE-bench_Lite/resolve/main/data/test-00000-of-00001.parquet';
const TIMEOUT_MS = 120_000;
const MAX_BYTES = 64 * MEGABYTE;

/** Saves SWE-bench Lite's test split, unless what arrives is no Parquet file. It is public, so no token is sent. */
export async function downloadLite(file: string, env: Env): Promise<void> {
  const hub = (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? '',
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? '',
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
    maxResponseSize: MAX_BYTES,
  });
  let bytes: ArrayBuffer;
  try {
    const response = await fetch(`${hub}/${PATH_ON_HUB}`, { dispatcher, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    bytes = await response.arrayBuffer();
    await parseParquet(bytes, 'the reply');
  } catch (error) {
    const reason = messageOf(error instanceof TypeError ? (error.cause ?? error) : error).replace(/\.$/, '');
    throw new SwarphError(
      `cannot download SWE-bench Lite from ${env.HF_ENDPOINT ? 'HF_ENDPOINT' : hub}: ${reason}. ` +
        `Try again, or save ${PATH_ON_HUB} yourself and give --instances that file.`,
      { cause: error },
    );
  } finally {
    await dispatcher.destroy();
  }
  await writeFileAtomically(file, new Uint8Array(bytes));
}
