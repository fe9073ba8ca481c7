// Posts to the user's own channels. Their addresses are secrets, so they come from the environment and are never shown.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Env, HttpStatusError, type Outcome, SwarphError, codeOf, requestBytes, shorten } from '@swarph/base';
import { warn } from './output.ts';

const TIMEOUT_MS = 10_000;
const MOST_TRIES = 4;
const USUAL_WAIT_SECONDS = 2;
/** The command does not end until its notice is sent. */
const LONGEST_WAIT_SECONDS = 60;
/** With every character escaped, this is still within Discord's 2,000. */
const LONGEST_TEXT = 950;

export interface Notice {
  command: string;
  /** `held` waits for a person, while the command goes on. */
  outcome: Outcome | 'held';
  summary: string;
}

interface Channel {
  name: string;
  variable: string;
  urlOf?: (value: string, env: Env) => string;
  bodyOf(text: string, notice: Notice, env: Env): object;
}

const CHANNELS: readonly Channel[] = [
  { name: 'the webhook', variable: 'SWARPH_WEBHOOK_URL', bodyOf: (_text, notice) => ({ version: 1, ...notice }) },
  {
    name: 'Slack',
    variable: 'SWARPH_SLACK_WEBHOOK_URL',
    // Slack's mentions and links are all in angle brackets.
    bodyOf: (text) => ({
      text: text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
      mrkdwn: false,
      unfurl_links: false,
    }),
  },
  {
    name: 'Discord',
    variable: 'SWARPH_DISCORD_WEBHOOK_URL',
    // The flag 4 is SUPPRESS_EMBEDS.
    bodyOf: (text) => ({
      content: text.replace(/[\\*_~`|<>#@[\]:-]/g, '\\$&'),
      allowed_mentions: { parse: [] },
      flags: 4,
    }),
  },
  {
    name: 'Telegram',
    variable: 'SWARPH_TELEGRAM_BOT_TOKEN',
    urlOf: (token, env) => `${env.SWARPH_TELEGRAM_API_URL || 'https://api.telegram.org'}/bot${token}/sendMessage`,
    // Telegram finds mentions in plain text, and none in a `pre` block.
    bodyOf: (text, _notice, env) => ({
      chat_id: env.SWARPH_TELEGRAM_CHAT_ID,
      text,
      entities: [{ type: 'pre', offset: 0, length: text.length }],
    }),
  },
];

function findChannels(env: Env): (Channel & { url: string })[] {
  const channels = CHANNELS.flatMap((channel) => {
    const value = env[channel.variable]?.trim();
    return value ? [{ ...channel, url: channel.urlOf?.(value, env) ?? value }] : [];
  });
  if (channels.length === 0)
    throw new SwarphError(
      `--notify has no address. Set one of ${CHANNELS.map(({ variable }) => variable).join(', ')}.`,
    );
  if (env.SWARPH_TELEGRAM_BOT_TOKEN && !env.SWARPH_TELEGRAM_CHAT_ID)
    throw new SwarphError('Telegram also needs SWARPH_TELEGRAM_CHAT_ID. Set it.');
  // The client's own complaint would quote the address.
  const unfit = channels.find(({ url }) => !/^https?:\/\/[^/@]+(\/|$)/i.test(url) || !URL.canParse(url));
  if (unfit) throw new SwarphError(`${unfit.variable} gives no http or https address without a login. Correct it.`);
  return channels;
}

/** A fault in the settings is found here, before the work. A notice that fails later only earns a warning. */
export function createNotifier(env: Env): (notice: Notice) => Promise<void> {
  const channels = findChannels(env);
  return async (notice) => {
    const text = shorten(`swarph ${notice.command}: ${notice.outcome}\n${notice.summary}`.trim(), LONGEST_TEXT);
    for (const channel of channels) {
      await post(channel.url, JSON.stringify(channel.bodyOf(text, notice, env)), env).catch((error: unknown) =>
        warn(`The notice did not reach ${channel.name}: ${describeFailure(error)}.`),
      );
    }
  };
}

/** Only a 429 is tried again. After any other failure the notice may have arrived. */
async function post(url: string, body: string, env: Env): Promise<void> {
  const headers = { 'content-type': 'application/json' };
  for (let tries = 1; ; tries += 1) {
    try {
      await requestBytes(url, { env, headers, body, timeoutMs: TIMEOUT_MS, maxMegabytes: 1 });
      return;
    } catch (error) {
      const seconds = error instanceof HttpStatusError && error.status === 429 ? readWaitSeconds(error) : Infinity;
      if (tries === MOST_TRIES || seconds > LONGEST_WAIT_SECONDS) throw error;
      await sleep(seconds * 1000);
    }
  }
}

/** Slack gives the wait in a header. Discord and Telegram give it in the body, at different depths. */
function readWaitSeconds({ headers, body }: HttpStatusError): number {
  const asked = Number(/"retry_after":\s*([\d.]+)/.exec(body)?.[1] ?? headers['retry-after']);
  return asked >= 0 ? asked : USUAL_WAIT_SECONDS;
}

/** A network error's message names the host, so only its code is shown. */
function describeFailure(error: unknown): string {
  if (error instanceof HttpStatusError || error instanceof SwarphError) return error.message;
  return (error instanceof Error && codeOf(error.cause)) || 'no answer';
}
