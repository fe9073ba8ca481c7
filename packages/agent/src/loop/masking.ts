import { type Message, dropSignedThinking, estimateTokens } from '@swarph/models';

/** Masking changes the prefix, and so loses the provider's cache: it waits until it saves this much at once. */
const WORTH_MASKING_TOKENS = 40_000;
/** Cutting fresh reads makes a model read them again, in a loop. */
const RECENT_OUTPUTS = 10;
const RECENT_OUTPUTS_WHEN_FULL = 2;
const MASK = '[old output removed to save room; repeat the call if you need it]';

/** Replaces old tool output in place, and tells whether it did. `isFull`: the model has refused the dialogue as too long. */
export function maskOldOutput(turns: Message[], isFull: boolean): boolean {
  const outputs = turns.flatMap(({ parts }) => parts).filter((part) => part.type === 'tool-result');
  const old = outputs
    .slice(0, isFull ? -RECENT_OUTPUTS_WHEN_FULL : -RECENT_OUTPUTS)
    .filter(({ text }) => text.length > MASK.length);
  const tokens = old.reduce((total, { text }) => total + estimateTokens(text), 0);
  if (old.length === 0 || (!isFull && tokens < WORTH_MASKING_TOKENS)) return false;
  for (const output of old) output.text = MASK;
  for (const turn of turns) if (turn.role === 'assistant') turn.parts = dropSignedThinking(turn.parts);
  return true;
}
