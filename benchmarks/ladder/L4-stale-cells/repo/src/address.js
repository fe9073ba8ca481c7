export function parseAddress(address) {
  const match = /^([A-Z])([1-9]\d*)$/.exec(address);
  if (!match) throw new SyntaxError(`Not an address: ${address}`);
  return { column: match[1].charCodeAt(0), row: Number(match[2]) };
}

/** Row by row. */
export function compareAddresses(first, second) {
  const [a, b] = [first, second].map(parseAddress);
  return a.row - b.row || a.column - b.column;
}

export function isInRange(address, { from, to }) {
  const [cell, start, end] = [address, from, to].map(parseAddress);
  return cell.row >= start.row && cell.row <= end.row && cell.column >= start.column && cell.column <= end.column;
}
