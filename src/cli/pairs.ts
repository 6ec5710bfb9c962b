import path from 'node:path';
import { parse } from 'csv-parse/sync';

export interface Pair {
  person: string;
  garment: string;
  /** What is wrong with the pair's line, if anything. */
  problem?: string;
}

/** The pairs in a list of `person<TAB>garment` lines. Blank lines are skipped; any other line gives a pair. */
export function parsePairs(list: Buffer): Pair[] {
  const rows = parse(list, {
    delimiter: '\t',
    record_delimiter: ['\r\n', '\n', '\r'],
    bom: true,
    // A stray quotation mark must not swallow the lines after it.
    quote: false,
    relax_column_count: true,
  });
  return rows.flatMap((row, index) => {
    const fields = row.map((field) => unquoted(field.trim())).filter(Boolean);
    if (fields.length === 0) return [];
    const [person, garment = ''] = fields;
    if (fields.length === 2) return [{ person, garment }];
    return [{ person, garment, problem: `Line ${index + 1} must hold two paths with a tab between them.` }];
  });
}

/** Spreadsheets, and Windows' "Copy as path", put quotation marks round a path. */
const unquoted = (field: string): string => /^"(.*)"$/.exec(field)?.[1].replaceAll('""', '"') ?? field;

const LONGEST_STEM = 24;

/** The pair's place in the list comes first, so no two pairs share a name, whatever their files are called. */
export function outputName({ person, garment }: Pair, index: number): string {
  const stem = (file: string): string => Array.from(path.parse(file).name).slice(0, LONGEST_STEM).join('');
  return `${String(index + 1).padStart(4, '0')}-${stem(person)}-${stem(garment)}.png`;
}
