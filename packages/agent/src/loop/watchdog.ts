import { hashOf } from '@swarph/base';
import type { ToolCall } from '@swarph/models';
import type { ToolResult } from '../tools/tool.ts';

const REPEATS_BEFORE_NUDGE = 3;
const MOST_REPEATS = 5;
const MOST_MALFORMED_IN_A_ROW = 4;
/** Calls without an edit after which an implementer is reminded. */
const NUDGE_AFTER_CALLS = [12, 24];

export interface Watch {
  /** Added to the tool's output. */
  nudge?: string;
  giveUp?: 'repeating' | 'malformed';
}

/** Notices a model that is getting nowhere. The same call with another result, such as tests after an edit, is no repeat. */
export function createWatchdog(expectsEdits: boolean): (call: ToolCall, result: ToolResult) => Watch {
  let recent: string[] = [];
  let malformed = 0;
  let calls = 0;
  let hasEdits = false;

  return ({ name, input }, result) => {
    calls += 1;
    hasEdits = result.hasEdits ?? hasEdits;
    malformed = result.isMalformed ? malformed + 1 : 0;
    const step = hashOf(JSON.stringify([name, input, result.text]));
    // A window, so that going round between two calls counts too.
    recent = [...recent.slice(1 - 2 * MOST_REPEATS), step];
    const repeats = recent.filter((seen) => seen === step).length;

    if (malformed >= MOST_MALFORMED_IN_A_ROW) return { giveUp: 'malformed' };
    if (repeats >= MOST_REPEATS) return { giveUp: 'repeating' };
    if (repeats >= REPEATS_BEFORE_NUDGE)
      return { nudge: `You have made this call ${repeats} times, with the same result. Try something else.` };
    if (expectsEdits && !hasEdits && NUDGE_AFTER_CALLS.includes(calls)) {
      return { nudge: `${calls} calls, and no file has changed yet. Only edits count: make yours now.` };
    }
    return {};
  };
}
