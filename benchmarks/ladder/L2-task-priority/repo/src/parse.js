const LINE = /^\[([ x])\] (.*)$/;

/** Reads a line such as `[x] Pay rent #home`. */
export function parseTask(line) {
  const match = LINE.exec(line);
  if (!match) throw new SyntaxError(`Not a task: ${line}`);
  const words = match[2].trim().split(/\s+/);
  const isTag = (word) => word.startsWith('#');
  return {
    done: match[1] === 'x',
    title: words.filter((word) => !isTag(word)).join(' '),
    tags: words.filter(isTag).map((word) => word.slice(1)),
  };
}
