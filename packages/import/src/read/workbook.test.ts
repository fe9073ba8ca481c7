import { expect, test } from 'vitest';
import { workbook } from '../../../../tooling/src/workbook.ts';
import readXlsx from './workbook.ts';

async function cellsOf(rows) {
  const [sheet] = await readXlsx(await workbook({ Tasks: rows }), 'tasks.xlsx');
  return sheet.rows.map(({ cells }) => cells);
}

test.each([
  [0.07, '0%', '7%'],
  [0.12345, '0%', '12.345%'],
  [-0.5, '0.00%;[Red]-0.00%', '-50%'],
  [15, '0"%"', 15],
  [15, '0\\%', 15],
  [7, '00000', '00007'],
  [7.5, '000', 7.5],
  [1200.5, '#,##0', 1200.5],
  [0.125, '0.00', 0.125],
  [10 / 3, '$0.00', 3.33],
  [10 / 3, '#,##0.0 [$€-407]', 3.3],
  [10 / 3, '0.00E+00', 3.33333333333333],
  [0.1 + 0.2, undefined, 0.3],
  [1.5, '[h]:mm', '36:00'],
  [1.5, '[h]:mm:ss;@', '36:00:00'],
  [0.0625, '[mm]:ss', '90:00'],
  [330 / 86_400, 'mm:ss', '05:30'],
  [4500 / 86_400, 'mm:ss', '75:00'],
  [0.75, 'h:mm AM/PM', '18:00'],
  [new Date('2024-02-01'), 'dd/mm/yyyy', '2024-02-01'],
  [new Date('2024-02-01T09:30Z'), 'm/d/yy h:mm', '2024-02-01 09:30'],
  [2.5, '0.0 "unclosed', 2.5],
])('%j in the format %s is read as %j', async (value, format, expected) => {
  expect(await cellsOf([[{ value, format }]])).toEqual([[expected]]);
});

test('a merged cell counts in each of its rows that has something of its own', async () => {
  const cells = await cellsOf([
    [{ value: 'fruit', rowSpan: 2 }, { value: 'pear' }],
    [null, { value: 'plum' }],
  ]);
  expect(cells).toEqual([
    ['fruit', 'pear'],
    ['fruit', 'plum'],
  ]);
});

test('a file that is no workbook is refused, with what to do', async () => {
  await expect(readXlsx(Buffer.from('prompt,expected'), 'tasks.xlsx')).rejects.toThrow(
    /tasks\.xlsx: not a workbook.*CSV/,
  );
});
