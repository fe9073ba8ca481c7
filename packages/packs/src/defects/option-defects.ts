// What is wrong with a task's options, or with the key as one of them.
import { counted, groupBy, quote } from '@swarph/base';
import { findNumbers } from '@swarph/engine';
import { type Option, choicesOf, letterOf } from '../structure/options.ts';
import { type PackStructure, type TaskStructure, memoized, stemOf } from '../structure/read-tasks.ts';
import type { Hit, Rule } from '../structure/rule.ts';
import { traitsOf } from '../structure/traits.ts';

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
const SPREADSHEET_DATE = new RegExp(String.raw`^(?:\d\d?-${MONTH}|${MONTH}-\d\d|\d{4}-\d\d-\d\d[ T]00:00:00)$`);
const ABOUT_DATES = /\b(?:dates?|datetime|timestamp|when|birthday|deadline|(?:what|which) (?:day|month))\b/i;
const LOST_VALUE = /^(?:#(?:NAME\?|REF!|VALUE!|DIV\/0!|NUM!|N\/A|ERROR!)|nan|NaN|<NA>|\[object Object\])$/;
const ABOUT_PROGRAMS = /\b(?:nan|python|javascript|numpy|pandas|float|print|return|excel|spreadsheet|formula)/i;
const ABOUT_NOTATION =
  /\b(?:decimal|fraction|notation|form|significant|precis|round|nearest|writ|spel|express|equal to|equivalent)/i;
const ALL_ABOVE = /^(?:all|none|both|neither|any) (?:of )?(?:the )?(?:above|preceding)\b(?: [a-z]+){0,3}\.?$/i;
/** An option that speaks of the others, and so may follow "all of the above". */
const ABOUT_OPTIONS = /\b(?:above|preceding|none|neither|all|both|cannot|not enough)\b|\b[A-J] (?:and|or|&) [A-J]\b/i;
/** "A, B, C or D", "A-D" and "ABCD", in directions for the reply. */
const LETTERS_ALLOWED =
  /\bA\b['")]*(?:(?:[,/]|,? or|,? and) ?['"(]*[B-Z]\b['")]*){2,25}|\bA\)? ?(?:-|to|through) ?\(?[B-Z]\b|\bABC[D-J]*\b/;
const DIRECTIONS = /answer|reply|respond|letter|choose|select/i;
/** In a larger share of tasks, a shorter list is the pack's own way. */
const RARE = 0.02;
const LONGEST_QUANTITY = 40;

const METAL = 'Which is a metal?';

const habitsOf = memoized(({ sample, system }: PackStructure) => {
  const listing = sample.filter(({ options }) => options.length > 0);
  const byCount = [...groupBy(listing, ({ options }) => options.length).values()];
  const [commonest = []] = byCount.sort((a, b) => b.length - a.length);
  const isOneLength = commonest.length >= 3 && listing.length - commonest.length <= Math.max(1, RARE * listing.length);
  return {
    keysAreOptions: listing.filter(({ keyed }) => keyed).length > listing.length / 2,
    usualCount: isOneLength ? commonest[0]!.options.length : 0,
    lastLetterInSystem: lastLetterAllowed(system.plain),
  };
});

export const keyNotOffered: Rule = {
  id: 'schema/key-not-offered',
  description: "Error. The key is not among the prompt's options, or is past the letters that it allows.",
  advice: 'Restore the option, or correct the key or the directions.',
  find(structure) {
    const { task, options, keyed } = structure;
    if (keyed) return keyPastLetters(structure);
    if (!isKeyMissing(structure) || hasStrayLabel(structure)) return [];
    const [first, last] = [options[0]!.label, options.at(-1)!.label];
    const offered = options.length === 1 ? `only ${first}` : `${first} to ${last}`;
    return [
      { severity: 'error', message: `The key ${quote(task.expected)} is not among the options, which are ${offered}.` },
    ];
  },
  examples: {
    flagged: [
      { expected: 'D', prompt: `${METAL}\nA. neon\nB. salt\nC. glass` },
      { expected: 'D', prompt: `${METAL}\nA. neon\nB. salt\nC. glass\nD. tin\nReply with A, B or C.` },
    ],
    clean: [
      { expected: 'A', prompt: `${METAL}\nChoices: A. tin\nB. salt\nC. glass` },
      { expected: 'D', prompt: `${METAL}\nA. neon\nB. salt\nC. glass\nD. tin\nReply with a letter such as A, B or C.` },
      { expected: 'T', prompt: 'Are both true? Reply T or F.\nA. Tin is a metal.\nB. Neon is a gas.' },
    ],
  },
};

function isKeyMissing({ pack, task, text, options, keyed, stemEnd }: TaskStructure): boolean {
  const last = options.at(-1);
  if (keyed || !last || typeof task.expected !== 'string') return false;
  const { keysAreOptions } = habitsOf(pack);
  const letter = letterOf(task);
  // A key such as "T" or "N" is no option's letter.
  if (letter) return keysAreOptions || letter.charCodeAt(0) <= last.label.charCodeAt(0) + 2;
  const key = task.expected;
  const isSeveralLetters = /^(?:[A-Z]|and|[\s,;()/&])+$/.test(key);
  const isOfferedElsewhere = text.plain.includes(key) && options.every((option) => !key.includes(option.text));
  return (
    keysAreOptions && Boolean(traitsOf(task).isLabel) && !isSeveralLetters && last.end >= stemEnd && !isOfferedElsewhere
  );
}

/** The key's letter may be there out of order, or in a form that was not read as a label. */
function hasStrayLabel({ task, text, options }: TaskStructure): boolean {
  const letter = letterOf(task);
  if (!letter) return false;
  const inList = text.plain.slice(options[0]!.labelEnd, options.at(-1)!.end + 200);
  return (
    new RegExp(`(?<![A-Za-z\\\\])${letter}(?![A-Za-z])`).test(inList) ||
    new RegExp(`^\\(?${letter}[.)]`, 'm').test(text.plain)
  );
}

function lastLetterAllowed(directions: string): string | undefined {
  const line = directions.split('\n').find((each) => DIRECTIONS.test(each) && LETTERS_ALLOWED.test(each));
  if (!line || /etc|\.\.\.|e\.g|such as|example/i.test(line)) return undefined;
  return LETTERS_ALLOWED.exec(line)![0].match(/[A-Z]/g)!.at(-1);
}

function keyPastLetters({ pack, task, text, options }: TaskStructure): Hit[] {
  const letter = letterOf(task);
  const last = lastLetterAllowed(text.plain.slice(options.at(-1)!.end)) ?? habitsOf(pack).lastLetterInSystem;
  if (!letter || !last || letter <= last) return [];
  return [{ severity: 'error', message: `The key is ${letter}, but the directions allow only A to ${last}.` }];
}

export const emptyOption: Rule = {
  id: 'schema/empty-option',
  description:
    'An option is blank, or is a placeholder for a lost value, such as `nan` or `#NAME?`. It is an error if that is the right one.',
  advice: 'Restore it from the source. Table tools turn "None" into nan, and "-ness" into #NAME?.',
  find(structure) {
    const blank = faultyValues(structure, /^$/, 'is blank');
    const lost = faultyValues(structure, LOST_VALUE, 'is a placeholder for a lost value');
    return lost.length > 0 && !ABOUT_PROGRAMS.test(stemOf(structure)) ? [...blank, ...lost] : blank;
  },
  examples: {
    flagged: [
      { expected: 'A', prompt: `${METAL}\nA. nan\nB. salt\nC. glass` },
      { expected: 'A', prompt: `${METAL}\nA. tin\nB.\nC. glass` },
    ],
    clean: [{ expected: 'A', prompt: "What does Python print for float('nan')?\nA. nan\nB. 0" }],
  },
};

export const spreadsheetDate: Rule = {
  id: 'schema/spreadsheet-date',
  description:
    'An option or a key is a date such as `2-Jan`, which a spreadsheet makes of a fraction. ' +
    'It is an error if that is the right one.',
  advice: 'A spreadsheet may have made this of a fraction or a range. Restore it from the source.',
  find: (structure) => faultyValues(structure, SPREADSHEET_DATE, 'is a date, where none is asked for'),
  excuses: [{ name: 'in a question about dates', explains: (_, structure) => ABOUT_DATES.test(stemOf(structure)) }],
  examples: {
    flagged: [
      { expected: 'A', prompt: 'What is half of a quarter?\nA. 0.125\nB. 2-Jan' },
      { expected: '8-Jan', prompt: 'What is half of a quarter?' },
    ],
    clean: [{ expected: 'A', prompt: "When is New Year's Day?\nA. 1-Jan\nB. 2-Jan" }],
  },
};

/** The options that match, or in a task without options the key. */
function faultyValues({ task, text, index, options, keyed }: TaskStructure, fault: RegExp, says: string): Hit[] {
  if (keyed) {
    return options
      .filter((option) => fault.test(option.text))
      .map((option) => ({
        severity: option === keyed ? 'error' : 'warning',
        message: `${option === keyed ? 'The right option' : 'Option'}${option.label && ` ${option.label}`} ${says}`,
        span: option,
      }));
  }
  if (typeof task.expected !== 'string' || !fault.test(task.expected.trim())) return [];
  // With no options to compare it with, only a day and a month are surely no date that was asked for.
  const severity = /^\d\d?-|^#/.test(task.expected) ? 'error' : 'warning';
  const source = { text, path: ['tasks', index, 'expected'] };
  return [{ severity, message: `The key ${quote(task.expected)} ${says}.`, source }];
}

export const repeatedOption: Rule = {
  id: 'schema/repeated-option',
  description: 'An option appears twice, also as `0.5`, `1/2` and `50%`. It is an error if that is the right one.',
  advice: 'Replace one of the two.',
  find(structure) {
    const { task, options, keyed } = structure;
    if (!keyed) return [];
    const accepted = new Set(task.accept?.map((answer) => JSON.stringify(answer).replace(/["().]/g, '')));
    const groups = groupBy(
      options,
      ({ text }) => quantityIn(text) ?? text.replace(/\s+/g, ' ').replace(/(?<=[^.])\.$/, ''),
    );
    const repeats = [...groups.values()].filter((group) => group.length > 1 && group[0]!.text !== '');
    return repeats.flatMap((group): Hit[] => {
      const isKey = group.includes(keyed);
      const first = isKey ? keyed : group[0]!;
      const second = group.find((option) => option !== first && !(isKey && accepted.has(option.label)));
      if (!second) return [];
      const isRespelt = first.text !== second.text && quantityIn(first.text) !== undefined;
      if (isRespelt && differInPrecision(first, second) && ABOUT_NOTATION.test(stemOf(structure))) return [];
      // A key that is the option's text is met by either. Spaces, stops and a number's form may be what is asked.
      const isSame = first.text === second.text || (isRespelt && !mayAskForForm(first, second, structure));
      const subject = isKey ? 'The right option appears twice' : 'A wrong option appears twice';
      const message = `${subject}${first.label && `, as ${first.label} and ${second.label}`}`;
      return [{ severity: isKey && isSame && letterOf(task) ? 'error' : 'warning', message, span: second }];
    });
  },
  examples: {
    flagged: [
      { expected: 'A', prompt: 'How likely is heads?\nA. 50%\nB. 0.25\nC. 0.5' },
      { expected: 'A', prompt: 'Which is in lowest terms?\nA. $1/2$\nB. 2/4' },
      { expected: 'A', prompt: `${METAL}\nA. tin\nB. tin.` },
      { expected: 'A', prompt: 'How far is it?\nA. 1,500 m\nB. 150 m\nC. 1500 m' },
      { expected: 'A', prompt: `${METAL}\nA. tin\nB. salt\nC. salt` },
    ],
    clean: [
      { expected: 'A', prompt: 'How likely is heads?\nA. 50%\nB. 0.5%\nC. 5%' },
      { expected: 'B', prompt: 'Which has three significant figures?\nA. 3.0\nB. 3.00' },
      { expected: 'A', prompt: 'Which is the agent?\nA. 007\nB. 7' },
      { expected: 'A', prompt: 'Which is odd?\nA. 10000000000000001\nB. 10000000000000000' },
      { expected: 'B', prompt: 'Which genotype is heterozygous?\nA. TT\nB. Tt\nC. tt' },
    ],
  },
};

/** An option that is one number, as its value and any unit. Leading zeros make it a code. */
function quantityIn(text: string): string | undefined {
  if (text.length > LONGEST_QUANTITY || !/\d/.test(text) || /^0\d/.test(text)) return undefined;
  const bare = text.replace(/^\$(.+)\$$|\.$/g, '$1');
  const [number, another] = findNumbers(bare);
  if (!number || another || !/^\p{Sc}?$/u.test(bare.slice(0, number.start))) return undefined;
  const value = number.figure * number.factor;
  // Long strings of digits are beyond a float.
  if (/\d{15}/.test(bare)) return undefined;
  return `${bare.slice(0, number.start)}${value.toPrecision(14)} ${bare.slice(number.end).trim()}`;
}

function differInPrecision(a: Option, b: Option): boolean {
  return [a, b].some(({ text }) => /\.\d*0(?!\d)/.test(text));
}

/** Of 1/2 and 2/4, only one is in lowest terms. */
function mayAskForForm(a: Option, b: Option, structure: TaskStructure): boolean {
  const areFractions = [a, b].every(({ text }) => /\/|frac/.test(text));
  return areFractions || differInPrecision(a, b) || ABOUT_NOTATION.test(stemOf(structure));
}

export const brokenOptions: Rule = {
  id: 'schema/broken-options',
  description: 'The list of options is damaged: a label is missing or out of order, or an option was split.',
  advice: 'Compare the options with the source.',
  find(structure) {
    const { pack, task, options, keyed } = structure;
    const broken = (message: string, severity: Hit['severity'] = 'warning'): Hit[] => [{ severity, message }];
    if (!keyed) {
      const isStray = isKeyMissing(structure) && hasStrayLabel(structure);
      return isStray ? broken(`Option ${letterOf(task)} is out of order, or has no label like the others.`) : [];
    }
    const { usualCount } = habitsOf(pack);
    if (options.length === 1) return broken('There is only one option.', usualCount > 1 ? 'error' : 'warning');
    const gap = letterOf(task) ? options.findIndex(({ label }, place) => label.charCodeAt(0) !== 65 + place) : -1;
    if (gap >= 0) return broken(`Option ${String.fromCharCode(65 + gap)} is missing or out of order.`);
    const has = `The task has ${counted(options.length, 'option')}`;
    if (options.length < usualCount) return broken(`${has}, where the others have ${usualCount}.`);
    const choiceCount = choicesOf(task).length;
    const lacksHalf = options.length <= choiceCount / 2 && usualCount === 0 && choiceCount <= 4;
    return lacksHalf ? broken(`${has}, and ${choiceCount} "choices".`) : [];
  },
  examples: {
    flagged: [
      { expected: 'A', prompt: `${METAL}\nA. tin\nB. salt\nD. neon` },
      { expected: 'C', prompt: `${METAL}\nA. neon\nB. salt\nD. glass\nC. tin` },
      { expected: 'C', prompt: `${METAL}\nC. tin\nA. neon\nB. salt` },
      { expected: 'A', prompt: `${METAL}\nA. tin` },
    ],
    clean: [{ expected: 'A', prompt: `${METAL}\nA. tin\nB. salt\nC. neon` }],
  },
};

export const misplacedOption: Rule = {
  id: 'schema/misplaced-option',
  description: 'Warning. "All of the above", or the like, is not the last option.',
  advice: 'Move it to the end, or name the options that it means.',
  find({ options, keyed }) {
    const place = keyed ? options.findIndex(({ text }) => ALL_ABOVE.test(text)) : -1;
    if (place < 0 || options.slice(place + 1).every(({ text }) => ABOUT_OPTIONS.test(text))) return [];
    const message = 'An option that speaks of those above it is not at the end';
    return [{ severity: 'warning', message, span: options[place] }];
  },
  examples: {
    flagged: [{ expected: 'A', prompt: `${METAL}\nA. tin\nB. All of the above\nC. salt` }],
    clean: [{ expected: 'A', prompt: `${METAL}\nA. tin\nB. salt\nC. All of the above\nD. None of these` }],
  },
};
