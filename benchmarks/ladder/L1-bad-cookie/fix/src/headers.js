/** Reads a header of the form `a=1; b=2`. */
export function parsePairs(header) {
  const pairs = {};
  for (const part of header.split(';')) {
    const equals = part.indexOf('=');
    if (equals < 0) continue;
    pairs[part.slice(0, equals).trim()] = decodeIfValid(part.slice(equals + 1).trim());
  }
  return pairs;
}

function decodeIfValid(value) {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}
