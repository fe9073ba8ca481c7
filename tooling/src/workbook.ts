import writeWorkbook, { type SheetData } from 'write-excel-file/node';

/** The bytes of an .xlsx file with these sheets, by name. */
export function workbook(sheets: Record<string, SheetData>): Promise<Buffer> {
  return writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
}
