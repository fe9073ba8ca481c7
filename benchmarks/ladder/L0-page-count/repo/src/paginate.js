export function pageCount(total, perPage) {
  return Math.floor(total / perPage);
}

/** Pages are numbered from 1. */
export function paginate(items, page, perPage) {
  const start = (page - 1) * perPage;
  return {
    items: items.slice(start, start + perPage),
    hasNext: page < pageCount(items.length, perPage),
  };
}
