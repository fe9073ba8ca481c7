import { byline } from './byline.js';
import { nest } from './nest.js';

/** A discussion as indented plain text. */
export function renderThread(comments, users) {
  const usersById = new Map(users.map((user) => [user.id, user]));
  const render = (comment, depth) => [
    `${'  '.repeat(depth)}${byline(usersById.get(comment.authorId))}: ${comment.text}`,
    ...comment.replies.flatMap((reply) => render(reply, depth + 1)),
  ];
  return nest(comments)
    .flatMap((comment) => render(comment, 0))
    .join('\n');
}
