/** A number, one Chinese or Japanese character, or a word in any other script. */
const TOKEN = /(?<!\w)-?\d+(?:\.\d+)?(?!\w)|[\u3040-\u9fff]|[\w\xc0-\u1fff\uac00-\ud7af]+[+#]*|[\ud800-\udbff]./g;

/** A member is known by its first tokens, which keeps the search linear in the prompt. */
const MOST_TOKENS = 12;

/** The members in the order in which the prompt first names them. Null unless it names each one. */
export function inputOrder(prompt: string, members: readonly string[]): string[] | null {
  const phrases = members.map((member) => tokensOf(member).slice(0, MOST_TOKENS));
  const memberOf = new Map(phrases.map((phrase, index) => [phrase.join(' '), members[index]!]));
  const firstTokens = new Set(phrases.map((phrase) => phrase[0]));
  // Longest first, so that "New York City" is not taken for "New York".
  const lengths = [...new Set(phrases.map((phrase) => phrase.length))].filter(Boolean).sort((a, b) => b - a);

  const tokens = tokensOf(prompt);
  const named = new Set<string>();
  for (let at = 0; at < tokens.length; at++) {
    if (!firstTokens.has(tokens[at])) continue;
    for (const length of lengths) {
      const member = memberOf.get(tokens.slice(at, at + length).join(' '));
      if (member === undefined) continue;
      named.add(member);
      at += length - 1;
      break;
    }
  }
  return named.size === members.length ? [...named] : null;
}

function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}
