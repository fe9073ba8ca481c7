import type { TaskType } from '@swarph/engine';

/** The types whose key fits in a cell, and what people call them. */
export const TYPE_NAMES = {
  numeric: /^(numeric(al)?|number|num|integer|int|float|decimal)$/,
  categorical:
    /^(categorical|category|classification|label|(multiple |single )?choice|mcq?|bool(ean)?|yes no|true false)$/,
  ranking: /^(ranking|rank|order(ing)?|sort(ing)?|list)$/,
  text: /^(text|free ?(text|form)|open( ended)?|string|sentence)$/,
  expression: /^(expression|maths?|latex|formula)$/,
  set: /^(set|multi ?label|multi ?select)$/,
  json: /^(json|object)$/,
} satisfies Partial<Record<TaskType, RegExp>>;

export type CellType = keyof typeof TYPE_NAMES;

export const CELL_TYPES = Object.keys(TYPE_NAMES) as CellType[];
