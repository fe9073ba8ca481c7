import { unescape } from 'node:querystring';
import { type Env, SwarphError } from '@swarph/base';

/** Where Redis is. It holds the password: print `shown` alone. */
export interface Address {
  host: string;
  port: number;
  db: number;
  isTls: boolean;
  username: string | undefined;
  password: string | undefined;
  shown: string;
}

/** The text is never quoted back, as a mistyped URL still holds its password. */
export function parseAddress(text: string, env: Env): Address {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  if (
    !url ||
    !/^rediss?:$/.test(url.protocol) ||
    !url.hostname ||
    !/^\/?\d*$/.test(url.pathname + url.search + url.hash)
  ) {
    throw new SwarphError(
      '--queue must look like redis://[[user]:password@]host[:port][/database], or rediss:// for TLS. ' +
        'Percent-encode any / ? # or @ in the password, or put it in SWARPH_QUEUE_PASSWORD.',
    );
  }
  const port = Number(url.port || 6379);
  const db = Number(url.pathname.slice(1));
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port,
    db,
    isTls: url.protocol === 'rediss:',
    username: unescape(url.username) || undefined,
    password: unescape(url.password) || env.SWARPH_QUEUE_PASSWORD || undefined,
    shown: `${url.protocol}//${url.hostname}:${port}${db ? `/${db}` : ''}`,
  };
}

/** Workers do not reveal their endpoints, so cache keys use the queue's address instead. */
export const endpointOf = ({ host, port, db }: Address): string => `queue:${host}:${port}/${db}`;
