/** `3 tasks`, `1 task`. */
export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${withCommas(count)} ${count === 1 ? singular : plural}`;
}

/** As `toLocaleString('en-US')` for whole numbers, without the 20 ms that loading locale data takes. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A user's or model's value, short enough for a message. */
export function quote(value: unknown, maxLength: number = 60): string {
  if (typeof value === 'string') return JSON.stringify(shorten(value, maxLength));
  return shorten(typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? 'nothing'), maxLength);
}

/** `a, b, c and 4 more`. */
export function listSome(items: readonly string[], most: number = 5): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${withCommas(items.length - most)} more` : shown;
}

/** Two significant digits at least, so that a small cost never reads as free. */
export function dollars(usd: number): string {
  if (usd === 0) return '$0';
  return `$${usd.toFixed(Math.min(12, Math.max(2, 1 - Math.floor(Math.log10(usd)))))}`;
}

/** V8 keeps a whole string alive for any slice of it. This copy holds on to nothing. */
export function detached(text: string): string {
  return JSON.parse(JSON.stringify(text)) as string;
}

/** One pattern that matches any of its parts. */
export function anyOf(parts: readonly RegExp[], flags: string = ''): RegExp {
  return new RegExp(parts.map(({ source }) => source).join('|'), flags);
}

/** A share to one decimal: 0.4567 gives `45.7%`. */
export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

const STORED_STEP = 0.0001;

/**
 * For printing. Rounding a stored figure again can be off by one: 30 of 38 is stored as 0.7895, and is 78.9%.
 * The stored figure stays unless it is a rounding of `exact`, since in an older run it may cover other tasks.
 */
export function refined<Stored extends number | null>(stored: Stored, exact: number): Stored {
  return stored !== null && Math.abs(stored - exact) < STORED_STEP ? (exact as Stored) : stored;
}

/** As `refined`, for a share of `whole` that is likely to be a whole count. */
export function refinedShare<Stored extends number | null>(stored: Stored, whole: number): Stored {
  return refined(stored, Math.round((stored ?? 0) * whole) / whole);
}
