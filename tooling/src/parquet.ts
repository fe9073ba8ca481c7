import { parquetWriteBuffer } from 'hyparquet-writer';

/** A Parquet file of rows whose values are all text. */
export function parquetOf(rows: readonly Record<string, string>[]): Uint8Array {
  const columnData = Object.keys(rows[0]!).map((name) => ({ name, data: rows.map((row) => row[name]) }));
  return new Uint8Array(parquetWriteBuffer({ columnData }));
}
