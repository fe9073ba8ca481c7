// Yes-or-no questions to a model: how a verdict is asked for and read, and the controls that the model must pass first.
import { isRecord, quote } from '@swarph/base';
import { type ChatRequest, type ImagePart, type ModelSettings, promptMessage, textMessage } from '@swarph/models';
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
  /** Those of the task. A model that takes none gives no verdict on it. */
  images?: readonly ImagePart[];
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

interface ModelWork extends Pick<LedgerOptions, 'ledger'> {
  /** What the model is called in messages and costs. Its flag is `--judge`, unless `flag` names another. */
  role: string;
  flag?: string;
  subject: string;
}

export interface VerdictWork extends ModelWork {
  form: VerdictForm;
  /** At least one. */
  controls: readonly Control[];
}

/** A control for a reply of any form. */
export interface Check extends Question {
  passes(reply: string): boolean;
}

export interface RequestForm {
  hasSchema: boolean;
  settings?: ModelSettings;
  images?: readonly ImagePart[];
}

export interface CheckedWork extends ModelWork {
  write(prompt: string, form: RequestForm): ChatRequest;
  /** At least one. */
  checks: readonly Check[];
}

interface Replies {
  /** For each question. Undefined if the model did not reply. */
  replies: (string | undefined)[];
  outage?: string;
}

export type AskForReplies = (questions: readonly Question[]) => Promise<Replies | { failure: string }>;

export function openVerdictModel(run: Run, model: RunModel, { form, controls, ...work }: VerdictWork): AskForVerdicts {
  const ask = openCheckedModel(run, model, {
    ...work,
    write: (prompt, requestForm) => verdictRequest(form, prompt, requestForm),
    checks: controls.map((control) => ({
      ...control,
      passes: (reply) => readVerdict(reply, form) === control.expected,
    })),
  });
  return async (questions) => {
    const result = await ask(questions);
    if ('failure' in result) return result;
    return { verdicts: result.replies.map((reply) => readVerdict(reply ?? '', form)), outage: result.outage };
  };
}

export function openCheckedModel(run: Run, model: RunModel, work: CheckedWork): AskForReplies {
  const { role, checks: controls } = work;
  const name = `The ${role} ${model.spec.label}`;
  // Hosted reasoning models refuse a temperature, and small local ones need it.
  const settings = { ...model.settings, ...(model.isLocal && { temperature: model.settings.temperature ?? 0 }) };
  let hasSchema = model.spec.backend !== 'function';
  let trial: Promise<string | undefined> | undefined;

  async function ask(questions: readonly Question[]): Promise<Replies> {
    const callOf = new Map<string, Call>();
    const keyOf = ({ prompt, images = [] }: Question): string =>
      [prompt, ...images.map(({ digest }) => digest)].join('\0');
    for (const question of questions) {
      const request = work.write(question.prompt, { hasSchema, settings, images: question.images });
      const key = keyOf(question);
      if (!callOf.has(key)) callOf.set(key, { model, taskId: question.id, repeat: 0, role: 'judge', request });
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
    return { replies: questions.map((question) => replyTo.get(callOf.get(keyOf(question))!.request)), outage };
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
    return describeFailedChecks(name, results, work.flag);
  }

  return async (questions) => {
    const failure = await (trial ??= tryOnControls());
    return failure ? { failure } : ask(questions);
  };
}

export function verdictRequest(
  { instructions, yes, no }: VerdictForm,
  prompt: string,
  { hasSchema, settings, images }: RequestForm,
): ChatRequest {
  const system = `${instructions}\nReply with JSON only: {"verdict": "${yes}"}, {"verdict": "${no}"} or {"verdict": "${UNSURE}"}.`;
  const responseSchema = {
    type: 'object',
    properties: { verdict: { type: 'string', enum: [yes, no, UNSURE] } },
    required: ['verdict'],
    additionalProperties: false,
  };
  return {
    messages: [textMessage('system', system), promptMessage(prompt, images)],
    settings: { ...settings, ...(hasSchema && { responseSchema }) },
  };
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
): string | undefined {
  const checked = results.map(({ id, reply, expected }) => ({ id, reply, passes: () => read(reply) === expected }));
  return describeFailedChecks(name, checked);
}

export function describeFailedChecks(
  name: string,
  results: readonly (Omit<Check, 'prompt'> & { reply: string })[],
  flag: string = '--judge',
): string | undefined {
  const failed = results.filter((result) => !result.passes(result.reply));
  if (!failed[0]) return undefined;
  return (
    `${name} failed ${failed.length} of ${results.length} controls, so it gives no verdict. ` +
    `It said ${quote(failed[0].reply)} to ${quote(failed[0].id, 120)}. Name a stronger one with ${flag}.`
  );
}
