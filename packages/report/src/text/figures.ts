import type { Interval } from '@swarph/engine';

export const distanceText = (distance: number): string => distance.toFixed(4);

export const signedText = (difference: number): string => `${difference > 0 ? '+' : ''}${difference.toFixed(4)}`;

export const intervalText = ([low, high]: Interval): string => `${low.toFixed(3)} to ${high.toFixed(3)}`;

export const pText = (p: number): string => p.toFixed(p < 0.1 ? 4 : 2);
