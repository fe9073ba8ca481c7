export function wrap(text, width) {
  return text.split('\n').flatMap((line) => wrapLine(line, width));
}

function wrapLine(line, width) {
  const words = line.split(' ').filter(Boolean);
  if (words.length === 0) return [''];
  const indent = line.slice(0, line.indexOf(words[0]));
  const room = width - indent.length;
  const lines = [];
  for (const word of words) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && joined.length <= room) lines[lines.length - 1] = joined;
    else for (let start = 0; start < word.length; start += room) lines.push(word.slice(start, start + room));
  }
  return lines.map((content) => indent + content);
}
