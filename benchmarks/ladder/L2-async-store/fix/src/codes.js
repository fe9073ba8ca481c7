const MOST_LINKS = 36 ** 2;

export async function freeCode(store) {
  for (let number = 0; number < MOST_LINKS; number++) {
    const code = number.toString(36).padStart(2, '0');
    if (!(await store.has(`link:${code}`))) return code;
  }
  throw new Error('No code is free');
}
