import { mkdirSync, readFileSync, readdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE } from '@swarph/base';
import { imagesOf, itemsOf } from '@swarph/engine';
import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { checkContent, checkSchema, hashOfPack, installImages, loadPack, readImage, readPackFile } from '../index.ts';

const png = (content: string) => Buffer.from(`\x89PNG\r\n\x1a\n${content}`, 'latin1');
const packOf = (...tasks: object[]) => ({
  theme: 't',
  system: 'Look closely.',
  tasks: tasks.map((task, i) => ({ id: `t${i}`, type: 'numeric', prompt: 'How many circles?', expected: 3, ...task })),
});

/** The pack is in `root/pack`, with a.png, its copy same.png, and sub/b.png. */
function packFile(...tasks: object[]) {
  const root = folder({ 'pack/p.json': packOf(...tasks), 'pack/notes.png': 'KEY=secret' });
  mkdirSync(join(root, 'pack/sub'));
  const images = { 'pack/a.png': 'a', 'pack/same.png': 'a', 'pack/sub/b.png': 'b', 'outside.png': 'c' };
  for (const [path, content] of Object.entries(images)) writeFileSync(join(root, path), png(content));
  return { root, file: join(root, 'pack/p.json') };
}

function findingsIn(file: string) {
  const { findings, part } = checkSchema(readPackFile(file));
  return [...findings, ...checkContent(part)];
}

test.each([
  ['../outside.png', 'may lead out'],
  ['sub\\..\\..\\outside.png', 'may lead out'],
  ['/outside.png', 'may lead out'],
  ['C:\\outside.png', 'may lead out'],
  ['https://example.com/a.png', 'is a URL'],
  ['link.png', 'is a link'],
  ['up/outside.png', 'is a link'],
  ['notes.png', 'is not PNG'],
  ['sub', 'is not a file'],
  ['gone.png', 'does not exist'],
  ['a\0.png', 'cannot be read'],
  ['big.png', 'over the limit of 20 MB'],
  ['data:image/png;base64,aGVsbG8=', 'is not PNG'],
  ['data:image/svg+xml,<svg/>', 'not in base64'],
])('the image %j is refused', (source, words) => {
  const { root, file } = packFile({ images: [source] });
  symlinkSync(join(root, 'outside.png'), join(root, 'pack/link.png'));
  symlinkSync(root, join(root, 'pack/up'));
  writeFileSync(join(root, 'pack/big.png'), png(''));
  truncateSync(join(root, 'pack/big.png'), 21 * MEGABYTE);
  expect(findingsIn(file)).toMatchObject([
    { rule: 'schema/image', path: ['tasks', 0, 'images', 0], message: expect.stringContaining(words) },
  ]);
});

test('tasks that differ only in their image are no copies, and are units of their own', async () => {
  const inline = `data:image/png;base64,${png('d').toString('base64')}`;
  const prompt = `How many circles? ${'Count only those that are closed and lie wholly inside the frame. '.repeat(4)}`;
  const others = [5, 6, 7].map((expected) => ({ prompt: `What is ${expected - 4} more than four?`, expected }));
  const { file } = packFile(
    { prompt, images: ['a.png'] },
    { prompt, images: ['sub/b.png'] },
    { prompt, images: [inline], expected: 4 },
    ...others,
  );
  expect(findingsIn(file)).toEqual([]);
  expect(itemsOf((await loadPack(file)).tasks).filter(({ group }) => group)).toEqual([]);
});

test('one image under two names is one image', async () => {
  const conflicting = packFile({ images: ['a.png'] }, { images: ['same.png'], expected: 4 });
  expect(findingsIn(conflicting.file)).toMatchObject([{ rule: 'schema/conflicting-keys' }]);
  const squares = { images: ['same.png'], prompt: 'How many squares?' };
  const { file } = packFile({ images: ['a.png'] }, squares, { images: ['sub/b.png'] }, {});
  expect(itemsOf((await loadPack(file)).tasks).map(({ group }) => group)).toEqual(['t0', 't0', undefined, undefined]);
});

test("an edited image changes the pack's hash, and is not sent under the old one", async () => {
  const { root, file } = packFile({ images: ['a.png'] });
  const before = await loadPack(file);
  writeFileSync(join(root, 'pack/a.png'), png('edited'));
  expect(hashOfPack(await loadPack(file))).not.toBe(hashOfPack(before));
  expect(() => readImage(imagesOf(before.tasks[0])[0])).toThrow('a.png has changed');
});

test('a pack that is an object has only the folder that it was loaded from', async () => {
  const loaded = await loadPack(packFile({ images: ['a.png'] }).file);
  expect(hashOfPack(await loadPack({ ...loaded }))).toBe(hashOfPack(loaded));
  await expect(loadPack(packOf({ images: ['a.png'] }))).rejects.toThrow('has no folder');
});

test('installed images are named by their content, and nothing else in the text changes', async () => {
  const { file } = packFile({ images: ['a.png', 'sub/b.png'] }, { images: ['same.png'], meta: { note: 'a.png' } });
  const [written, pack] = [readFileSync(file, 'utf8'), await loadPack(file)];
  const registry = folder();
  const { text } = await installImages(written, pack, join(registry, 't.json'));
  writeFileSync(join(registry, 't.json'), text);
  const installed = await loadPack(join(registry, 't.json'));
  expect(installed.tasks.flatMap(imagesOf).map(readImage)).toEqual(['a', 'b', 'a'].map(png));
  expect([readdirSync(join(registry, 'images/t')).length, installed.tasks[1].meta.note]).toEqual([2, 'a.png']);
});
