import { isUtf8 } from 'node:buffer';
import { SwarphError, isRecord, messageOf, withCommas } from '@swarph/base';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';

/** A pack can have no more tasks. */
const MAX_ROWS = 1_000_000;
/** Nine significant digits always tell two 32-bit floats apart. */
const FLOAT_DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const UNITS_IN_MS = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** Gives the rows of a Parquet file as JSON would hold them. */
export async function parseParquet(bytes: Uint8Array, where: string): Promise<unknown[]> {
  try {
    const file = new Uint8Array(bytes).buffer;
    const metadata = parquetMetadata(file);
    if (metadata.num_rows > MAX_ROWS) {
      throw new SwarphError(`${where}: it has more than the limit of ${withCommas(MAX_ROWS)} rows. Split it.`);
    }
    // Hugging Face stores a class as its number, and the names of the classes beside the schema.
    const described = metadata.key_value_metadata?.find(({ key }) => key === 'huggingface')?.value;
    const features = (JSON.parse(described ?? '{}') as { info?: { features?: unknown } }).info?.features;
    const rows = await parquetReadObjects({ file, metadata, compressors, utf8: false });
    for (const { name, logical_type: type } of metadata.schema) {
      if (type?.type !== 'TIME') continue;
      for (const row of rows) if (row[name] != null) row[name] = showTime(Number(row[name]) / UNITS_IN_MS[type.unit]);
    }
    return rows.map((row) => toJson(row, features));
  } catch (cause) {
    if (cause instanceof SwarphError) throw cause;
    throw new SwarphError(`${where}: not a whole Parquet file (${messageOf(cause)}).`, { cause });
  }
}

/** A time of day is stored as a count since midnight. */
function showTime(ms: number): string {
  return new Date(ms).toISOString().slice(11, 19).replace(/:00$/, '');
}

function toJson(value: unknown, feature: unknown): unknown {
  const { names, feature: ofItems } = isRecord(feature) ? feature : {};
  if (typeof value === 'bigint' || typeof value === 'number') {
    // A class of -1 means that the split's labels are withheld.
    if (Array.isArray(names)) return (names[Number(value)] as unknown) ?? null;
    if (typeof value === 'number') return shortenFloat(value);
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  if (value instanceof Uint8Array) return showBytes(Buffer.from(value));
  if (Array.isArray(value)) return value.map((item) => toJson(item, ofItems));
  if (!isRecord(value)) return value ?? null;
  // Hugging Face stores an image as its bytes, with the name that its file once had.
  if (value.bytes instanceof Uint8Array && 'path' in value) return toJson(value.bytes, undefined);
  const describe = (name: string): unknown => (isRecord(feature) ? feature[name] : undefined);
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, toJson(field, describe(name))]));
}

/** Some writers store text as plain bytes. Anything else, such as an image, becomes a data URL. */
function showBytes(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : `data:application/octet-stream;base64,${bytes.toString('base64')}`;
}

/** The 32-bit float 0.1 is read as 0.10000000149011612, which no reply would match. */
function shortenFloat(value: number): number {
  if (Number.isInteger(value) || Math.fround(value) !== value || String(value).length < 15) return value;
  return FLOAT_DIGITS.map((digits) => Number(value.toPrecision(digits))).find((short) => Math.fround(short) === value)!;
}
