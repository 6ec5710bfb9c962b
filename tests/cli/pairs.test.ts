import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { outputName, parsePairs } from '../../src/cli/pairs.ts';

const names = fc.stringMatching(/^[a-zé日#][a-z0-9 é,;'"/\\.-]{0,80}\.jpg$/);
const pairs = fc.array(fc.record({ person: names, garment: names }), { minLength: 1 });

test('a list reads the same whatever its line ends, byte-order mark, quoting and blank lines', async () => {
  const style = fc.record({
    end: fc.constantFrom('\n', '\r\n', '\r', '\n\n', '\t\r\n \t\r\n'),
    encoding: fc.constantFrom<[string, BufferEncoding]>(['', 'utf8'], ['\uFEFF', 'utf8'], ['\uFEFF', 'utf16le']),
    quoted: fc.boolean(),
  });
  await fc.assert(
    fc.property(pairs, style, (listed, { end, encoding: [mark, encoding], quoted }) => {
      const field = (name: string): string => (quoted ? `"${name.replaceAll('"', '""')}"` : name);
      const text = listed.map(({ person, garment }) => `${field(person)}\t${field(garment)}`).join(end);
      expect(parsePairs(Buffer.from(mark + text, encoding))).toEqual(listed);
    }),
  );
});

test('a bad line keeps its place and names its number', () => {
  const parsed = parsePairs(Buffer.from('a\tb\n\n"a b\na\tb\tc\nc\td\n'));
  expect(parsed.map(({ problem }) => problem?.slice(0, 6))).toEqual([undefined, 'Line 3', 'Line 4', undefined]);
});

test('no two pairs share an output name, and each is a plain file name of legal length', async () => {
  await fc.assert(
    fc.property(pairs, (listed) => {
      const outputs = [...listed, ...listed].map(outputName);
      expect(new Set(outputs).size).toBe(2 * listed.length);
      for (const name of outputs) {
        expect(path.basename(name)).toBe(name);
        expect(Buffer.byteLength(name)).toBeLessThan(255);
      }
    }),
  );
});
