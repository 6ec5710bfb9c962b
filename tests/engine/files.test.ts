import { readFile } from 'node:fs/promises';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { checkFile } from '../../src/engine/decode/header.ts';
import { heifColourSpace } from '../../src/engine/decode/heif-colour.ts';
import { isTruncated } from '../../src/engine/decode/truncation.ts';
import { joinBytePlanes, splitBytePlanes } from '../../src/engine/delivery/byte-planes.ts';
import { TryOnError } from '../../src/engine/errors.ts';

const fixture = (name: string): Promise<Buffer<ArrayBuffer>> =>
  readFile(new URL(`../fixtures/${name}`, import.meta.url));
const photo = sharp(await fixture('astronaut.jpg')).resize(48);
const jpeg = await photo.clone().jpeg().toBuffer();
const thumbnailSegment = Buffer.concat([Buffer.from([0xff, 0xe1, (jpeg.length + 2) >> 8, jpeg.length + 2]), jpeg]);
const FILES = Object.entries({
  JPEG: jpeg,
  'JPEG with a thumbnail': Buffer.concat([jpeg.subarray(0, 2), thumbnailSegment, jpeg.subarray(2)]),
  'progressive JPEG': await photo.clone().jpeg({ progressive: true }).toBuffer(),
  PNG: await photo.clone().png().toBuffer(),
  WebP: await photo.clone().webp().toBuffer(),
  AVIF: await photo.clone().avif({ effort: 0 }).toBuffer(),
  HEIC: await fixture('astronaut-p3-turned.heic'),
});

test.for(FILES)('a %s is truncated wherever it is cut, and whole whatever follows it', async ([, file]) => {
  await fc.assert(
    fc.property(fc.integer({ min: 12, max: file.length - 1 }), fc.uint8Array(), (length, trailer) => {
      expect(isTruncated(file.subarray(0, length))).toBe(true);
      expect(isTruncated(Buffer.concat([file, trailer]))).toBe(false);
    }),
  );
});

test.for(FILES)('a %s with a spoiled header passes or is refused by name', async ([, file]) => {
  await fc.assert(
    fc.property(fc.nat(60), fc.uint8Array({ minLength: 1, maxLength: 8 }), async (at, noise) => {
      const spoiled = Uint8Array.from(file);
      spoiled.set(noise, at);
      const result = await checkFile(new Blob([spoiled])).catch((error: unknown) => error);
      expect(result).toSatisfy((found) => found instanceof TryOnError || !(found instanceof Error));
    }),
  );
});

test("a HEIF file's colour space is read from its profile or its code", async () => {
  const withProfile = (name: string): Promise<Buffer> =>
    photo.clone().withIccProfile(name).avif({ effort: 0 }).toBuffer();
  const withCode = (primaries: string): Buffer => Buffer.from(`colrnclx\0${primaries}\0\x0d`);
  const files = [
    await fixture('astronaut-p3-turned.heic'),
    withCode('\x0c'),
    await withProfile('srgb'),
    withCode('\x01'),
  ];
  expect(files.map(heifColourSpace)).toEqual(['display-p3', 'display-p3', 'srgb', 'srgb']);
});

test('byte planes join up to the bytes that were split', async () => {
  expect([...splitBytePlanes(Uint8Array.of(0, 1, 2, 3, 4))]).toEqual([0, 2, 4, 1, 3]);
  await fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(joinBytePlanes(splitBytePlanes(bytes))).toEqual(bytes);
    }),
  );
});
