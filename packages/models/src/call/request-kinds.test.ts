// Images, tools and response schemas, on each API.
import { describe, expect, test } from 'vitest';
import {
  TOOLS,
  ask,
  askTwice,
  completion,
  envFor,
  faultOf,
  jsonServer,
  modelOf,
  replying,
  requestOf,
  responsesMessage,
} from '../../test/helpers.ts';
import { estimateRequestTokens, mostRequestTokens, toolResultMessage } from '../index.ts';
import { isStrictSchema } from '../protocols/strict-schema.ts';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==';
const image = (base64 = PNG) => ({ type: 'image', mediaType: 'image/png', base64 });
const withImage = (base64?: string) => ({
  messages: [{ role: 'user', parts: [image(base64), { type: 'text', text: 'What is this?' }] }],
});
const SCHEMA = { type: 'object', properties: { a: { type: 'number' } }, required: ['a'], additionalProperties: false };

/** Calls the first tool that it is offered, and else says words that are not JSON. */
function answer(body, path: string) {
  const [tool] = body.tools ?? [];
  const name = tool?.name ?? tool?.function.name;
  if (path.endsWith('/messages')) {
    const block = name ? { type: 'tool_use', id: 'c1', name, input: { a: 1 } } : { type: 'text', text: 'No.' };
    return { type: 'message', content: [block], stop_reason: 'end_turn', usage: { input_tokens: 9, output_tokens: 2 } };
  }
  if (path.endsWith('/responses')) {
    const call = { type: 'function_call', id: 'f1', call_id: 'c1', name, arguments: '{"a":1}' };
    return { id: 'r', status: 'completed', output: [name ? call : responsesMessage('No.')] };
  }
  const calls = [{ id: 'c1', type: 'function', function: { name, arguments: '{"a":1}' } }];
  return completion(name ? { content: null, tool_calls: calls } : { content: 'No.' }).body;
}

async function start(spec: string) {
  const { url, seen } = await jsonServer(answer);
  return { model: await modelOf(spec, envFor(url)), seen };
}

const DATA_URL = `data:image/png;base64,${PNG}`;
const CHAT = {
  image: { messages: [{ content: [{ type: 'image_url', image_url: { url: DATA_URL } }, { type: 'text' }] }] },
  schema: { response_format: { type: 'json_schema', json_schema: { schema: SCHEMA, strict: true } } },
};
const RESPONSES = {
  image: { input: [{ content: [{ type: 'input_image', image_url: DATA_URL }, { type: 'input_text' }] }] },
  schema: { text: { format: { type: 'json_schema', schema: SCHEMA, strict: true } } },
};
const MESSAGES = {
  image: {
    messages: [{ content: [{ type: 'image', source: { media_type: 'image/png', data: PNG } }, { type: 'text' }] }],
  },
  schema: { output_config: { format: { type: 'json_schema', schema: SCHEMA } } },
};

describe.each([
  ['gemini-x', CHAT],
  ['gpt-5.2', CHAT],
  ['vendor/m', CHAT],
  ['gpt-5.5-pro', RESPONSES],
  ['claude-opus-5-5', MESSAGES],
])('%s', (spec, expected) => {
  test('gets an image as an image', async () => {
    const { model, seen } = await start(spec);
    await ask(model, withImage());
    expect(seen[0].body).toMatchObject(expected.image);
  });

  test('gets the schema, and a reply that breaks it is still the answer', async () => {
    const { model, seen } = await start(spec);
    expect(await ask(model, { settings: { responseSchema: SCHEMA } })).toMatchObject({ text: 'No.', warnings: [] });
    expect(seen[0].body).toMatchObject(expected.schema);
  });

  test('gets tools under names that it takes, and a reply that only calls one is not empty', async () => {
    const { model, seen } = await start(spec);
    const earlier = { type: 'tool-call', id: 'c0', name: 'math.add', input: { a: 0 } };
    const turns = [{ role: 'assistant', parts: [earlier] }, toolResultMessage(earlier, 'zero')];
    const tools = ['math.add', 'math_add'].map((name) => ({ ...TOOLS[0], name }));
    expect(await ask(model, { tools, turns })).toMatchObject({
      text: '',
      toolCalls: [{ name: 'math.add', input: { a: 1 } }],
    });
    expect(
      JSON.stringify(seen[0].body)
        .match(/math[\w.]+|zero/g)
        .toSorted(),
    ).toEqual(['math_add', 'math_add_2', 'math_add_2', ...(spec === 'vendor/m' ? ['math_add_2'] : []), 'zero']);
    expect(JSON.stringify(seen[0].body)).not.toContain('cache_control');
  });

  test('can carry on after its own call', async () => {
    const { model, seen } = await start(spec);
    await askTwice(model);
    expect(JSON.stringify(seen[1].body)).toContain('a.txt');
  });
});

test("an older Claude model's structured output, which comes as a tool call, is the reply's text", async () => {
  const { model } = await start('claude-3-haiku-20240307');
  expect(await ask(model, { settings: { responseSchema: SCHEMA } })).toMatchObject({ text: '{"a":1}', toolCalls: [] });
});

test('an image that is an address is not fetched', async () => {
  const { url, seen } = await jsonServer(() => ({}));
  await ask((await start('m')).model, withImage(`${url}/image.png`));
  expect(seen).toEqual([]);
});

test.each([
  [500, 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj'],
  [404, 'No endpoints found that support image input'],
])('a model that takes no images fails those calls alone: %i', async (status, message) => {
  const { model } = await replying({ status, body: { error: { message } } });
  const fault = await faultOf(ask(model, withImage()));
  expect([fault.kind, fault.message]).toEqual(['request', expect.stringContaining('does not take images')]);
});

test.each([
  [SCHEMA, true],
  [{ ...SCHEMA, required: [] }, false],
  [{ ...SCHEMA, additionalProperties: undefined }, false],
  [{ ...SCHEMA, properties: { a: { type: 'array', items: SCHEMA } } }, true],
  [{ ...SCHEMA, properties: { a: { type: 'array', items: { type: 'object' } } } }, false],
  [{ ...SCHEMA, properties: { a: { oneOf: [] } } }, false],
  [{ type: 'array', items: SCHEMA }, false],
])('strict mode is asked for only where OpenAI takes the schema: %j', (schema, isStrict) => {
  expect(isStrictSchema(schema)).toBe(isStrict);
});

test('tools and schemas count as text, and an image does not count by the size of its file', () => {
  const plain = estimateRequestTokens(requestOf());
  expect(estimateRequestTokens(requestOf({ tools: TOOLS }))).toBeGreaterThan(plain + 15);
  expect(estimateRequestTokens(requestOf({ settings: { responseSchema: SCHEMA } }))).toBeGreaterThan(plain + 15);
  const [small, large] = [PNG, PNG.repeat(10_000)].map((base64) => requestOf(withImage(base64)));
  expect(estimateRequestTokens(small)).toBeGreaterThan(1000);
  expect(estimateRequestTokens(large)).toBe(estimateRequestTokens(small));
  // OpenAI's count for the largest image.
  expect(mostRequestTokens(small, 'gpt-4o-mini')).toBeGreaterThan(48_169);
});
