export function checkRange({ at, remove }, length) {
  const isInside = Number.isInteger(at) && Number.isInteger(remove) && at >= 0 && remove >= 0 && at + remove <= length;
  if (!isInside) throw new RangeError(`Cannot remove ${remove} at ${at} from ${length} characters`);
}

export function applyChanges(text, changes) {
  return changes.reduce(
    (result, { at, remove, insert }) => result.slice(0, at) + insert + result.slice(at + remove),
    text,
  );
}
