import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { priceReader } from '../../src/catalog/feeds/price.ts';

test("reads a price as any country's spreadsheet writes it", async () => {
  const locale = fc.constantFrom('en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'nl-NL', 'sv-SE', 'pt-BR');
  const display = fc.constantFrom<'code' | 'symbol'>('code', 'symbol');
  await fc.assert(
    fc.property(fc.nat(999_999_999), locale, display, fc.boolean(), (cents, where, currencyDisplay, useGrouping) => {
      const amount = cents / 100;
      const text = amount.toLocaleString(where, { style: 'currency', currency: 'EUR', currencyDisplay, useGrouping });
      expect(priceReader([text])(text)).toEqual({ amount, currency: 'EUR' });
    }),
  );
});

test("settles 1,250 by the feed's other prices, then by its currency, and else stops", () => {
  expect(priceReader(['9.50'])('1,250')).toEqual({ amount: 1250 });
  expect(priceReader(['9,50'])('1,250')).toEqual({ amount: 1.25 });
  expect(priceReader([], 'JPY')('1,250')?.amount).toBe(1250);
  expect(priceReader([], 'KWD')('1.250')?.amount).toBe(1.25);
  expect(() => priceReader([])('1,250')).toThrow('Give --currency');
});

test("a price's own currency code outranks the one given", () => {
  expect(priceReader([], 'EUR')('15 usd')).toEqual({ amount: 15, currency: 'USD' });
});

test.for(['call us', '#DIV/0!', '-5.00', '(5.00)', '10-20', '1.2.3', '1,23,4', '15%', '2 for 1'])(
  '%s is no price',
  (text) => {
    expect(priceReader([text], 'EUR')(text)).toBeUndefined();
  },
);
