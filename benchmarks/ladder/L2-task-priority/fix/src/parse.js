const LINE = /^\[([ x])\] (.*)$/;

/** Reads a line such as `[x] Pay rent #home`. */
export function parseTask(line) {
  const match = LINE.exec(line);
  if (!match) throw new SyntaxError(`Not a task: ${line}`);
  const words = match[2].trim().split(/\s+/);
  const isTag = (word) => word.startsWith('#');
  const isPriority = (word) => /^![123]$/.test(word);
  const priority = words.find(isPriority);
  return {
    done: match[1] === 'x',
    title: words.filter((word) => !isTag(word) && !isPriority(word)).join(' '),
    priority: priority ? Number(priority[1]) : null,
    tags: words.filter(isTag).map((word) => word.slice(1)),
  };
}
