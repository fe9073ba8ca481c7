export function formatTask({ done, title, priority, tags }) {
  const marks = priority ? [`!${priority}`] : [];
  return [done ? '[x]' : '[ ]', title, ...marks, ...tags.map((tag) => `#${tag}`)].join(' ');
}
