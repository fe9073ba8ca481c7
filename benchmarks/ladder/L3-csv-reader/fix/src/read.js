export function readCsv(text) {
  // A quoted or a bare field, and then what ends it.
  const field = /(?:"((?:[^"]|"")*)"|(?!")([^,\n]*?))(,|\r?\n|$)/y;
  const rows = [];
  let row = [];
  while (field.lastIndex < text.length || row.length > 0) {
    const start = field.lastIndex;
    const match = field.exec(text);
    if (!match) throw new SyntaxError(`Bad quoting in the field at offset ${start}`);
    const [, quoted, bare, ending] = match;
    row.push(bare ?? quoted.replaceAll('""', '"'));
    if (ending !== ',') {
      rows.push(row);
      row = [];
    }
  }
  return rows;
}
