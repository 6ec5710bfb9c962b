import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { categoriesOf, search } from '../../src/app/catalog/search.ts';
import type { Product } from '../../src/catalog/catalog.ts';

const product = (title: string, category?: string, colours: (string | undefined)[] = [undefined]): Product => ({
  id: title,
  title,
  category,
  variants: colours.map((colour, id) => ({ id: String(id), colour, cutout: 'c.webp', thumbnail: 't.webp' })),
});
const PRODUCTS = [
  product('Breton top', 'Long sleeve', ['Navy', 'Écru']),
  product('Navy tee', 'T-shirts'),
  product('Tank'),
];
const found = (query: string, category?: string): string[] =>
  search(PRODUCTS, query, category).map(({ product, variant }) => `${product.title} ${variant.colour ?? ''}`.trim());

test('words match in any order, case or accent, and pick the colour that they name', () => {
  expect(found('  ecru BRET ')).toEqual(['Breton top Écru']);
  expect(found('navy')).toEqual(['Breton top Navy', 'Navy tee']);
  expect(found('sleeve')).toEqual(['Breton top Navy']);
  expect(found('navy ecru')).toEqual([]);
});

test('a category narrows the search, and each is listed once', () => {
  expect(found('navy', 'T-shirts')).toEqual(['Navy tee']);
  expect(categoriesOf([...PRODUCTS, ...PRODUCTS])).toEqual(['Long sleeve', 'T-shirts']);
});

test('a product is found by its own title, whatever characters that has', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (title) => {
      expect(search([product(title)], title)).toHaveLength(1);
    }),
  );
});
