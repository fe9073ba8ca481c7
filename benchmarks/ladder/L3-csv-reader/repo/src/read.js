export function readCsv(text) {
  throw new Error(`Not implemented: readCsv of ${text.length} characters`);
}
