import { isRecord, quote } from '@swarph/base';
import type { JsonObject, TextTurn } from '@swarph/engine';
import { type Diagnostics, RowError } from './diagnostics.ts';
import { findImage } from './images/image-files.ts';
import { tidy } from './table.ts';

/** What one task sends. */
export interface Chat {
  system: string;
  history: TextTurn[];
  prompt: string;
  images?: string[];
}

type Role = TextTurn['role'] | 'system';

/** OpenAI's evals mark the turns of an example by `name`, on messages whose role is "system". */
const ROLES = new Map<unknown, Role>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['assistant', 'assistant'],
  ['example_user', 'user'],
  ['example_assistant', 'assistant'],
]);

export function isMessageList(value: unknown): value is JsonObject[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => isRecord(item) && 'role' in item);
}

export function endsWithReply(value: unknown): boolean {
  return isMessageList(value) && value.at(-1)!.role === 'assistant';
}

/** The system text is what comes before the first turn. A later system message is sent as the user's. */
export function readChat(messages: readonly Record<string, unknown>[]): Chat {
  const all = messages.map(readMessage).filter(({ content }) => content !== '');
  const firstTurn = all.findIndex(({ role }) => role !== 'system');
  const start = firstTurn < 0 ? all.length - 1 : firstTurn;
  const history: TextTurn[] = [];
  for (const { role: given, content } of all.slice(start)) {
    const role = given === 'system' ? 'user' : given;
    const last = history.at(-1);
    if (last?.role === role) last.content += `\n\n${content}`;
    else history.push({ role, content });
  }
  const last = history.pop();
  if (last?.role !== 'user') throw new RowError("the chat does not end with the user's message.");
  const system = all.slice(0, start).map(({ content }) => content);
  return { system: system.join('\n\n'), history, prompt: last.content };
}

/** The last message may have images, in OpenAI's form. Their paths start at `folder`. */
export function readChatWithImages(messages: readonly JsonObject[], folder?: string): Chat {
  const last = messages.at(-1);
  if (!Array.isArray(last?.content)) return readChat(messages);
  const urls = last.content.map((part) => {
    const image = isRecord(part) ? part.image_url : undefined;
    return isRecord(image) ? image.url : image;
  });
  const content = last.content.filter((_, index) => typeof urls[index] !== 'string');
  const images = urls.filter((url) => typeof url === 'string').map((url) => findImage(url, folder));
  return { ...readChat([...messages.slice(0, -1), { ...last, content }]), ...(images.length > 0 && { images }) };
}

function readMessage({ role, name, content }: Record<string, unknown>): { role: Role; content: string } {
  const known = (role === 'system' && ROLES.get(name)) || ROLES.get(role);
  if (!known) throw new RowError(`a message has the role ${quote(role)}, which a pack cannot hold.`);
  return { role: known, content: readContent(content) };
}

/** The text of a message, which is a string or a list of parts. A model's reasoning is no part of it. */
export function readContent(content: unknown): string {
  if (typeof content === 'string' || typeof content === 'number') return tidy(String(content));
  const parts = [content ?? []].flat().map((part: unknown) => {
    const { type, text } = isRecord(part) ? part : { type: typeof part, text: part };
    if (type === 'reasoning') return '';
    if (typeof text === 'string') return tidy(text);
    throw new RowError(`a message holds ${quote(type)} content, which a pack cannot hold there.`);
  });
  return parts.filter(Boolean).join('\n');
}

/** A pack has one system text. Where tasks have different ones, each goes at the start of its own first turn. */
export function shareSystem<Item extends Chat>(chats: readonly Item[]): { system?: string; chats: readonly Item[] } {
  const [first] = chats;
  if (chats.every(({ system }) => system === first?.system)) return { system: first?.system || undefined, chats };
  return { chats: chats.map(inlineSystem) };
}

/** As `shareSystem`, and tells the user where that changes what is sent. */
export function settleSystem<Item extends Chat>(
  chats: readonly Item[],
  verbatim: boolean | undefined,
  diagnostics: Diagnostics,
): ReturnType<typeof shareSystem<Item>> {
  const shared = shareSystem(chats);
  if (shared.chats === chats) return shared;
  const cause = 'the system texts differ, and a pack has one';
  if (verbatim) throw diagnostics.refuse(`${cause}. Without --verbatim, each opens its own task.`);
  diagnostics.warn(`${cause}, so each opens its own task, in the user's message.`);
  return shared;
}

function inlineSystem<Item extends Chat>(chat: Item): Item {
  const { system, history, prompt } = chat;
  const [first, ...rest] = history;
  if (!system) return chat;
  if (!first) return { ...chat, prompt: `${system}\n\n${prompt}` };
  if (first.role === 'assistant') return { ...chat, history: [{ role: 'user', content: system }, ...history] };
  return { ...chat, history: [{ role: 'user', content: `${system}\n\n${first.content}` }, ...rest] };
}
