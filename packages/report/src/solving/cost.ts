import { dollars } from '@swarph/base';

export const costText = (usd: number | null): string => (usd === null ? 'cost unknown' : dollars(usd));
