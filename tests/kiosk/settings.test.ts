import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { newPin, tryPin, waitFor } from '../../src/kiosk/settings/pin.ts';
import { parseSettings } from '../../src/kiosk/settings/settings.ts';

const V1 = readFileSync(new URL('../fixtures/kiosk-settings-v1.json', import.meta.url), 'utf8');
const stored = JSON.parse(V1) as Required<ReturnType<typeof parseSettings>>;

test('settings of version 1 open as they were saved, and so does their PIN', async () => {
  expect(parseSettings(V1)).toEqual(stored);
  expect((await tryPin(stored.pin, '246810', 0)).opens).toBe(true);
});

test('a setting that cannot be read costs no other, and least of all the PIN', async () => {
  const names = fc.constantFrom(
    'version',
    'camera',
    'rotation',
    'idleSeconds',
    'mode',
    'hiddenCategories',
    'logo',
    'new',
  );
  await fc.assert(
    fc.property(names, fc.jsonValue(), (name, value) => {
      expect(parseSettings(JSON.stringify({ ...stored, [name]: value }))).toMatchObject({
        pin: stored.pin,
        showPrices: false,
      });
    }),
  );
  expect(parseSettings(JSON.stringify({ ...stored, logo: 'https://elsewhere.example/a.png' })).logo).toBeUndefined();
  for (const text of [null, '', '{"vers', '7'])
    expect(parseSettings(text)).toMatchObject({ idleSeconds: 60, mode: 'auto' });
});

test('a PIN is stored salted and hashed', async () => {
  const [one, other] = await Promise.all([newPin('246810'), newPin('246810')]);
  expect(JSON.stringify(one)).not.toContain('246810');
  expect(one.hash).not.toBe(other.hash);
});

test('after five wrong PINs even the right one must wait, but never more than five minutes', async () => {
  const { opens, pin } = await tryPin({ ...stored.pin, misses: 4 }, '000000', 1000);
  expect([opens, waitFor(pin, 1000)]).toEqual([false, 30_000]);
  expect(await tryPin(pin, '246810', 30_999)).toEqual({ opens: false, pin });
  expect(await tryPin(pin, '246810', 31_000)).toEqual({ opens: true, pin: stored.pin });
  expect(waitFor({ ...pin, misses: 5000 }, 1000)).toBe(300_000);
});
