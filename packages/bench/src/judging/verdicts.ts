// Yes-or-no questions to a model: how a verdict is asked for and read, and the controls that the model must pass first.
import { isRecord, quote } from '@swarph/base';
import { type ChatRequest, type ModelSettings, plainRequest } from '@swarph/models';
import { type Call, type LedgerOptions, type Run, type RunModel, withCalls, withKeys } from '@swarph/runs';

const UNSURE = 'unsure';
const CODE_FENCE = /^```\w*\s*|\s*```$/g;
const MARKS_AROUND_WORD = /^[\s*_"'`]+|[\s*_"'`.!]+$/g;

/** One kind of question, such as whether a reply is correct. */
export interface VerdictForm {
  /** The same for every question, so that a server can cache it. How to reply is added to it. */
  instructions: string;
  /** The verdicts, in lower case. "unsure" is always a third. */
  yes: string;
  no: string;
}

export interface Question {
  /** Names the call in a ledger. */
  id: string;
  prompt: string;
}

/** A question whose verdict is known. */
export interface Control extends Question {
  expected: boolean;
}

export interface Verdicts {
  /** For each question. Null if the model was unsure, wrote something else, or did not reply. */
  verdicts: (boolean | null)[];
  /** Why some question got no reply. */
  outage?: string;
}

/** `failure` says why the model's verdicts cannot be used. It is then asked nothing but its controls. */
export type AskForVerdicts = (questions: readonly Question[]) => Promise<Verdicts | { failure: string }>;

export interface VerdictWork extends Pick<LedgerOptions, 'ledger'> {
  /** What the model is called in messages and costs. Its flag is `--judge`, unless `flag` names another. */
  role: string;
  flag?: string;
  subject: string;
  form: VerdictForm;
  /** At least one. */
  controls: readonly Control[];
}

export function openVerdictModel(run: Run, model: RunModel, work: VerdictWork): AskForVerdicts {
  const { role, form, controls } = work;
  const name = `The ${role} ${model.spec.label}`;
  // Hosted reasoning models refuse a temperature, and small local ones need it.
  const settings = { ...model.settings, ...(model.isLocal && { temperature: model.settings.temperature ?? 0 }) };
  let hasSchema = model.spec.backend !== 'function';
  let trial: Promise<string | undefined> | undefined;

  async function ask(questions: readonly Question[]): Promise<{ replies: (string | undefined)[]; outage?: string }> {
    const callOf = new Map<string, Call>();
    for (const { id, prompt } of questions) {
      const request = verdictRequest(form, prompt, { hasSchema, settings });
      if (!callOf.has(prompt)) callOf.set(prompt, { model, taskId: id, repeat: 0, role: 'judge', request });
    }
    const replyTo = new Map<ChatRequest, string>();
    let outage: string | undefined;
    const onOutcome = ({ request }: Call, outcome: { reply: string } | { error: string }): void => {
      if ('error' in outcome) outage = `${name} did not reply to every question: ${outcome.error}`;
      else replyTo.set(request, outcome.reply);
    };
    const calls = withKeys([...callOf.values()]);
    const account = { subject: work.subject, step: role };
    await withCalls(run, { ledger: work.ledger, calls, account, onOutcome }, (pending) => pending.make());
    return { replies: questions.map(({ prompt }) => replyTo.get(callOf.get(prompt)!.request)), outage };
  }

  async function tryOnControls(): Promise<string | undefined> {
    let first = await ask(controls.slice(0, 1));
    // Agent programs and some APIs refuse a response schema. The instructions ask for the same JSON.
    if (first.outage && hasSchema) {
      hasSchema = false;
      first = await ask(controls.slice(0, 1));
    }
    if (first.outage) return first.outage;
    const rest = await ask(controls.slice(1));
    if (rest.outage) return rest.outage;
    const replies = [...first.replies, ...rest.replies];
    const results = controls.map((control, index) => ({ ...control, reply: replies[index]! }));
    return describeFailedControls(name, results, (reply) => readVerdict(reply, form), work.flag);
  }

  return async (questions) => {
    const failure = await (trial ??= tryOnControls());
    if (failure) return { failure };
    const { replies, outage } = await ask(questions);
    return { verdicts: replies.map((reply) => readVerdict(reply ?? '', form)), outage };
  };
}

export function verdictRequest(
  { instructions, yes, no }: VerdictForm,
  prompt: string,
  { hasSchema, settings }: { hasSchema: boolean; settings?: ModelSettings },
): ChatRequest {
  const system = `${instructions}\nReply with JSON only: {"verdict": "${yes}"}, {"verdict": "${no}"} or {"verdict": "${UNSURE}"}.`;
  const responseSchema = {
    type: 'object',
    properties: { verdict: { type: 'string', enum: [yes, no, UNSURE] } },
    required: ['verdict'],
    additionalProperties: false,
  };
  return plainRequest({ system, prompt }, { ...settings, ...(hasSchema && { responseSchema }) });
}

/** The whole reply must be the JSON object, or the verdict's word alone. Prose is never searched for a verdict. */
export function readVerdict(reply: string, { yes, no }: Pick<VerdictForm, 'yes' | 'no'>): boolean | null {
  const text = reply.trim().replace(CODE_FENCE, '');
  const word = text.startsWith('{') ? verdictFieldOf(text) : text.replace(MARKS_AROUND_WORD, '');
  if (word?.toLowerCase() === yes) return true;
  return word?.toLowerCase() === no ? false : null;
}

function verdictFieldOf(json: string): string | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isRecord(value) && typeof value.verdict === 'string' ? value.verdict : undefined;
  } catch {
    return undefined;
  }
}

export function describeFailedControls(
  name: string,
  results: readonly (Pick<Control, 'id' | 'expected'> & { reply: string })[],
  read: (reply: string) => boolean | null,
  flag: string = '--judge',
): string | undefined {
  const failed = results.filter(({ reply, expected }) => read(reply) !== expected);
  if (!failed[0]) return undefined;
  return (
    `${name} failed ${failed.length} of ${results.length} controls, so it gives no verdict. ` +
    `It said ${quote(failed[0].reply)} to ${quote(failed[0].id, 120)}. Name a stronger one with ${flag}.`
  );
}
