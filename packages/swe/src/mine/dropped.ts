// Why a commit makes no instance.
import { defineFormat, z } from '@swarph/base';

export const REASONS = {
  'too-large': 'the change is too large for one task',
  'no-statement': 'the message is too vague',
  leak: 'the message gives the fix away',
  'needs-name': 'the tests need a name that neither the statement nor the code gives',
  'no-runner': 'no known test runner; give --test-command',
  'no-results': 'the tests print no result that can be read; give a --test-command that prints TAP or JUnit',
  'gold-fails': 'no test passes with the fix',
  'no-failing-test': 'no test fails without the fix',
  invalid: 'it does not pass validation',
  'not-run': 'it could not be tried',
} as const;

const droppedSchema = z.object({
  reason: z.enum(Object.keys(REASONS) as (keyof typeof REASONS)[]),
  detail: z.string(),
});
export type Dropped = z.infer<typeof droppedSchema>;

export const droppedCommitFormat = defineFormat({
  name: 'dropped commit',
  description: 'Why `swe mine` made no instance of a commit, so that it is not tried again.',
  version: 1,
  schema: droppedSchema,
});
