import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, jsonLines } from '../../../../tooling/src/folder.ts';
import { typedParquetOf } from '../../../../tooling/src/parquet.ts';
import { importPack } from '../import-pack.ts';

const png = (mark) => Buffer.from(`\x89PNG\r\n\x1a\n${mark}`, 'latin1');
const urlOf = (mark) => `data:image/png;base64,${png(mark).toString('base64')}`;
const rowsWith = (images, more = () => ({})) =>
  images.map((image, index) => ({ image, question: 'How many circles?', answer: 30 + index, ...more(30 + index) }));
const dataset = (rows) => folder({ 'q.jsonl': jsonLines(rows), 'pics/a.png': png('a'), 'pics/b.png': png('b') });
const load = (root, options = {}) => importPack(join(root, 'q.jsonl'), { theme: 'quiz', ...options });
const imagesOf = ({ pack }) => pack.tasks.flatMap(({ images }) => images ?? []);
const FILES = ['pics/a.png', 'pics/b.png'];

test('files are named from the pack, copied beside it, or held in it', async () => {
  const root = dataset(rowsWith(FILES));
  const beside = await load(root, { out: join(root, 'p.json') });
  expect([imagesOf(beside), beside.errors]).toEqual([FILES, []]);
  const other = folder({});
  const copied = imagesOf(await load(root, { out: join(other, 'p.json') }));
  expect(copied.map((path) => readFileSync(join(other, path)))).toEqual([png('a'), png('b')]);
  expect(imagesOf(await load(root))).toEqual([urlOf('a'), urlOf('b')]);
});

test('data URLs, bare base64 and the bytes in a Parquet file are kept', async () => {
  expect(imagesOf(await load(dataset(rowsWith([urlOf('a'), png('\0').toString('base64')]))))).toEqual([
    urlOf('a'),
    urlOf('\0'),
  ]);
  const parquet = typedParquetOf([
    { name: 'image', data: ['gone.png'] },
    { name: 'decoded', data: [new Uint8Array(png('a'))], type: 'BYTE_ARRAY' },
    { name: 'question', data: ['How many circles?'] },
    { name: 'answer', data: ['31'] },
  ]);
  const file = join(folder({ 'q.parquet': parquet }), 'q.parquet');
  expect(imagesOf(await importPack(file, { theme: 'quiz' }))).toEqual([urlOf('a')]);
});

test.each([
  ['pics/c.png', /no file "pics\/c.png"/],
  ['../a.png', /outside/],
  ['https://example.com/a', /is a URL/],
  ['data:image/bmp;base64,Qk0=', /not PNG/],
])('the image %s stops the import, unless images are declined', async (image, message) => {
  const root = dataset(rowsWith([image]));
  await expect(load(root)).rejects.toThrow(message);
  expect(imagesOf(await load(root, { imageColumns: [] }))).toEqual([]);
});

test('a text that states the key stays out of the prompt', async () => {
  const described = (count) => ({
    context: `There are ${count} circles here.`,
    caption: 'It shows many round shapes.',
  });
  const { pack, warnings } = await load(dataset(rowsWith(FILES, described)));
  expect(pack.tasks[0].prompt).toMatch(/^How many circles/);
  expect(warnings.join()).toContain('left "context" out of the prompt');
  expect(warnings.join()).not.toContain('caption');
});
