import type { ChatRequest, Part } from '../request.ts';

/** OpenAI takes letters, digits, `_` and `-` in a tool's name, and at most 64 of them. Anthropic is much the same. */
const REFUSED_CHARACTERS = /[^\w-]/g;
const LONGEST_NAME = 64;

export interface RenamedTools {
  request: ChatRequest;
  /** Gives a call in the reply the name that the caller knows. */
  restore<Call extends { name: string }>(call: Call): Call;
}

/** A name such as `math.factorial` is sent as `math_factorial`, to every backend, so that all models see the same. */
export function renameRefusedTools(request: ChatRequest): RenamedTools {
  const { tools, messages } = request;
  const named = [...(tools ?? []), ...messages.flatMap(({ parts }) => parts).filter(hasName)];
  const sentAs = chooseNames(named.map(({ name }) => name));
  if (sentAs.size === 0) return { request, restore: (call) => call };
  const originals = new Map([...sentAs].map(([name, sent]) => [sent, name]));
  const rename = <Named extends { name: string }>(each: Named, names = sentAs): Named => ({
    ...each,
    name: names.get(each.name) ?? each.name,
  });
  return {
    request: {
      ...request,
      tools: tools?.map((tool) => rename(tool)),
      messages: messages.map(({ role, parts }) => ({
        role,
        parts: parts.map((part) => (hasName(part) ? rename(part) : part)),
      })),
    },
    restore: (call) => rename(call, originals),
  };
}

function hasName(part: Part): part is Extract<Part, { name: string }> {
  return 'name' in part;
}

/** New names for those that would be refused. None is the name of another tool. */
function chooseNames(names: readonly string[]): Map<string, string> {
  const taken = new Set(names);
  const chosen = new Map<string, string>();
  for (const name of new Set(names)) {
    const plain = name.replace(REFUSED_CHARACTERS, '_');
    if (plain === name && name.length <= LONGEST_NAME) continue;
    let sent = plain.slice(0, LONGEST_NAME);
    for (let number = 2; taken.has(sent); number += 1) {
      const suffix = `_${number}`;
      sent = plain.slice(0, LONGEST_NAME - suffix.length) + suffix;
    }
    taken.add(sent);
    chosen.set(name, sent);
  }
  return chosen;
}
