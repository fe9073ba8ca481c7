/** The comments that answer `parentId`, each with its own replies. */
export function nest(comments, parentId = null) {
  return comments
    .filter((comment) => comment.parentId === parentId)
    .map((comment) => ({ ...comment, replies: nest(comments, comment.id) }));
}
