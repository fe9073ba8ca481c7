import type { Option } from '../text/options.ts';
import { squash } from '../text/text.ts';

const AFFIRMATIVE = 'yes true affirmative ja oui si sim да tak evet 是 是的 はい wahr vrai verdadero'.split(' ');
const NEGATIVE = 'no false negative nein non nao нет nie nee hayir 否 不是 いいえ falsch faux falso'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth'.split(' ');
const MONTHS = 'january february march april may june july august september october november december'.split(' ');

/** The words for the key's side of a yes-or-no question, and those for the other side. */
export function sidesOf(key: string): [own: string[], opposite: string[]] | undefined {
  if (key === 'yes' || key === 'true') return [AFFIRMATIVE, NEGATIVE];
  return key === 'no' || key === 'false' ? [NEGATIVE, AFFIRMATIVE] : undefined;
}

/** The option that the key names, by its label or by its text. The last list is the task's own, after any examples. */
export function keyedOption(lists: Option[][], key: string): { list: Option[]; option: Option } | undefined {
  for (const list of lists.toReversed()) {
    const option =
      list.find(({ label }) => label === key && !/\d/.test(key)) ??
      list.find(({ label, body }) => [key, key.replace(label, '')].includes(squash(body))) ??
      list.find(({ label }) => label === key);
    if (option && key !== '') return { list, option };
  }
  return undefined;
}

/** Other names for an option: its text, its letter and its position. */
export function namesOfOption(list: Option[], option: Option): string[] {
  const index = list.indexOf(option);
  const ordinals = [ORDINALS[index], index === list.length - 1 ? 'last' : undefined].filter((word) => word);
  const positions = ordinals.flatMap((word) => ['option', 'choice', 'one'].map((noun) => `${word} ${noun}`));
  const label = /^[a-z]$/.test(option.label) ? [option.label] : [];
  return [option.body, ...datesLike(option.body), ...label, ...positions, `option ${index + 1}`];
}

/** Other ways to write a date given as MM/DD/YYYY or YYYY-MM-DD. */
export function datesLike(date: string): string[] {
  const american = /^(?<month>\d\d?)\/(?<day>\d\d?)\/(?<year>\d{4})$/.exec(date);
  const { year, month, day } = (american ?? /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)$/.exec(date))?.groups ?? {};
  const name = MONTHS[Number(month) - 1];
  if (!name) return [];
  const days = ['', 'st', 'nd', 'rd', 'th'].map((ending) => `${Number(day)}${ending}`);
  const inWords = [name, name.slice(0, 3)].flatMap((it) => days.flatMap((d) => [`${it} ${d}`, `${d} ${it}`]));
  const inDigits = [`${month} ${day}`, `${Number(month)} ${Number(day)}`];
  return [`${year} ${month} ${day}`, ...[...inWords, ...inDigits].map((it) => `${it} ${year}`)];
}
