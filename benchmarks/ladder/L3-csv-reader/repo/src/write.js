const NEEDS_QUOTES = /[",\r\n]/;

const writeField = (field) => (NEEDS_QUOTES.test(field) ? `"${field.replaceAll('"', '""')}"` : field);

export function writeCsv(rows) {
  return rows.map((row) => `${row.map(writeField).join(',')}\r\n`).join('');
}
