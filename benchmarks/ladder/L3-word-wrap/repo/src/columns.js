/** Sets two lists of lines side by side. */
export function columns(left, right, gap = 2) {
  const width = Math.max(...left.map((line) => line.length)) + gap;
  const height = Math.max(left.length, right.length);
  return Array.from({ length: height }, (_, row) => `${(left[row] ?? '').padEnd(width)}${right[row] ?? ''}`.trimEnd());
}
