const BADGES = { moderator: ' [mod]', admin: ' [admin]' };

export function byline(user) {
  return `${user.name}${BADGES[user.role] ?? ''}`;
}
