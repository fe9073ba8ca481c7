import type { KeyOfType } from '../../pack.ts';
import { rankingDistance } from '../distances.ts';
import { labelFormOf } from '../reading/labels.ts';
import { mayGiveMembers, memberFormsOf, readList } from '../reading/lists.ts';
import { type TypeRules, jsonFormatLine, jsonReply } from '../type-rules.ts';
import { reasonIfEqual } from '../verdict.ts';

export const ranking: TypeRules<KeyOfType<'ranking'>, string[]> = {
  traits: { isLiteral: true, hasMembers: true, isOrdered: true },
  fields: ['accept'],
  varietyAdvice: 'Shuffle the items in each prompt, and vary the right order.',
  judgeNote: 'The order matters.',
  read: readList,
  show: (answer, question) => answer.map((member) => labelFormOf(member, question)).join(', '),
  compare: (answer, expected, task) => reasonIfEqual(rankingDistance(...memberFormsOf(answer, expected, task)) === 0),
  mayGive: mayGiveMembers,
  distance: (answer, expected, task) => rankingDistance(...memberFormsOf(answer, expected, task)),
  keyText: (expected) => expected.join(', '),
  replyWith: jsonReply,
  formatLine: () => jsonFormatLine('["<first>", "<second>", ...]'),
};
