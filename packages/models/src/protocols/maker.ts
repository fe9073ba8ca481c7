// What a model's id says about the rules of its maker, which hold behind a gateway or a cloud too.

const OPENAI_ID = /^(ft:)?(gpt-\d|o\d|codex-)/;
/** As in LiteLLM's `azure/gpt-5.5`, OpenRouter's `openai/gpt-5.5` and Bedrock's `us.openai.gpt-5.5`. */
const ROUTE_PREFIX = /^.*(\/|\bopenai\.)/;
const GPT_VERSION = /^(?:ft:)?gpt-(?<major>\d+)(?:\.(?<minor>\d+))?/;

/** OpenAI's own name for the model, if it is one of theirs. */
export function findOpenAiId(id: string): string | undefined {
  return [id, id.replace(ROUTE_PREFIX, '')].find((name) => OPENAI_ID.test(name));
}

export function isGptFrom(id: string, leastMajor: number, leastMinor: number): boolean {
  const openAiId = findOpenAiId(id) ?? '';
  const { major = 0, minor = 0 } = GPT_VERSION.exec(openAiId)?.groups ?? {};
  // Azure writes GPT-3.5 without its dot.
  if (openAiId.startsWith('gpt-35-turbo')) return false;
  return Number(major) > leastMajor || (Number(major) === leastMajor && Number(minor) >= leastMinor);
}

export function isClaude(id: string): boolean {
  return /claude/i.test(id);
}
