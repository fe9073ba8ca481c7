export function formatTask({ done, title, tags }) {
  return [done ? '[x]' : '[ ]', title, ...tags.map((tag) => `#${tag}`)].join(' ');
}
