const BADGES = { moderator: ' [mod]', admin: ' [admin]' };

export function byline(user) {
  if (!user) return '[deleted]';
  return `${user.name}${BADGES[user.role] ?? ''}`;
}
