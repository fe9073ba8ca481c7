import { hashOf } from '@swarph/base';
import slugify from 'slugify';

/** Leaves room for a suffix and an extension in the 255 bytes that file systems allow. */
const MAX_LENGTH = 200;

/** The theme as a file name: `a-z`, `0-9` and `_` only, so it cannot leave a folder. */
export function slugOf(theme: string): string {
  // Only letters are transliterated: slugify would spell symbols out, and `Q&A` has always been `q_a`.
  const latin = theme
    .normalize('NFKC')
    .replace(/(?![a-z])\p{L}/giu, (letter) => slugify(letter, { strict: true }) || letter);
  const words =
    latin
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('_') ?? '';
  const lostMeaning = words ? /(?![a-z])\p{L}/iu.test(latin) : /\P{ASCII}/u.test(latin);
  const slug = words.slice(0, MAX_LENGTH) || 'pack';
  return lostMeaning || words.length > MAX_LENGTH ? withSuffix(slug, theme) : slug;
}

/** The name that a theme gets when another theme has its slug, as `C#` does after `C++`. */
export function spareSlugOf(theme: string): string {
  return withSuffix(slugOf(theme), theme);
}

function withSuffix(slug: string, theme: string): string {
  return `${slug}_${hashOf(theme.normalize('NFC')).slice(0, 8)}`;
}
