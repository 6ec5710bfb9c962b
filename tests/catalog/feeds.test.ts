import { escapeUTF8 } from 'entities';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPictureFolder } from '../../src/catalog/feeds/folder.ts';
import { GOOGLE, listingsOf, SHOPIFY, toTable, WOOCOMMERCE } from './sheets.ts';

const euros = (amount: number): object => ({ amount, currency: 'EUR' });

describe('Shopify', () => {
  const [breton, tee, ...rest] = listingsOf(toTable(SHOPIFY));

  test('groups rows into a product and its colours, and leaves out drafts', () => {
    expect(breton).toMatchObject({
      id: 'breton',
      category: 'Long sleeve',
      url: 'https://shop.example/products/breton',
      price: euros(39.5),
      colourways: [
        { colour: 'Navy', price: euros(39.5) },
        { colour: 'Red', price: euros(1250) },
      ],
    });
    expect(tee.title).toBe('Salt & Pepper tee');
    expect(rest).toEqual([]);
  });

  test('gives a colour only its own pictures and those that name it', () => {
    expect(breton.colourways.map(({ pictures }) => pictures)).toEqual([
      ['//cdn.example/1.jpg', '//cdn.example/3.jpg'],
      ['//cdn.example/2.jpg'],
    ]);
    expect(breton.pictures).toHaveLength(4);
  });

  test("puts a top's back after its other pictures", () => {
    expect(tee.colourways[0].pictures).toEqual(['//cdn.example/tee.jpg', '//cdn.example/tee-back.jpg']);
  });

  test("reads today's column names as it does the older ones", () => {
    const header =
      'URL handle,Title,Type,Published on online store,Option1 name,Option1 value,Option2 name,Option2 value,Price,' +
      'Product image URL,Image position,Image alt text,Variant image URL,Status';
    expect(listingsOf(`${header}\n${toTable(SHOPIFY.slice(1))}`)).toEqual([breton, tee]);
  });

  test('reads products.json', () => {
    const products = [
      {
        handle: 'café-top',
        title: 'Top',
        options: [{ name: 'Size' }, { name: 'Farbe' }],
        images: [
          { id: 1, src: 'a.jpg', variant_ids: [71] },
          { id: 2, src: 'b.jpg', variant_ids: [] },
        ],
        variants: [
          { id: 71, option1: 'S', option2: 'Rot', price: '12.00', featured_image: null },
          { id: 72, option1: 'S', option2: 'Blau', price: 14, image_id: 2 },
        ],
      },
      { handle: 'soon', title: 'Soon', published_at: null },
      { handle: 'gone', title: 'Gone', status: 'archived' },
    ];
    expect(listingsOf(JSON.stringify({ products }))).toMatchObject([
      {
        url: 'https://shop.example/products/caf%C3%A9-top',
        colourways: [
          { colour: 'Rot', pictures: ['a.jpg'], price: euros(12) },
          { colour: 'Blau', pictures: ['b.jpg'], url: 'https://shop.example/products/caf%C3%A9-top?variant=72' },
        ],
      },
    ]);
  });
});

describe('WooCommerce', () => {
  test('joins variations to their product, at the prices that hold today', () => {
    expect(listingsOf(toTable(WOOCOMMERCE))).toMatchObject([
      {
        id: '10',
        title: 'Hoodie',
        category: 'Hoodies, zipped',
        url: 'https://shop.example/?post_type=product&p=10',
        price: euros(42),
        colourways: [
          { colour: 'Red', price: euros(42), pictures: ['https://cdn.example/red.jpg'] },
          { colour: 'Blue', price: euros(45) },
        ],
        pictures: expect.arrayContaining(['https://cdn.example/w_800,h_600/a.jpg']) as string[],
      },
      { id: '20', url: 'https://brand.example/polo', category: undefined, price: euros(20.5) },
    ]);
  });

  test.for([
    ['2030-06-15', 5, 0],
    ['14.06.2030', 9, 0],
    ['6/30/2030 23:59', 5, 0],
    ['01/02/2030', 9, 0],
    ['01/12/2030', 9, 1],
    ['soon', 9, 1],
  ] as const)('on 15 June 2030, a sale that ends %s gives the price %d', ([ends, amount, notes]) => {
    const [listing] = listingsOf(`ID,Name,Images,Regular price,Sale price,Date sale price ends\n1,A,a.jpg,9,5,${ends}`);
    expect([listing.price?.amount, listing.notes.length]).toEqual([amount, notes]);
  });
});

describe('Google Merchant', () => {
  const listings = listingsOf(toTable(GOOGLE, '\t'));

  test('groups items, and keeps the words that their titles share', () => {
    expect(listings).toMatchObject([
      {
        id: 'vest',
        title: 'Café vest',
        category: 'Vests',
        price: { amount: 18.5, currency: 'GBP' },
        colourways: [
          { colour: 'Black', pictures: ['k', 'k2', 'k3'].map((name) => `https://cdn.example/${name}.jpg`) },
          { colour: 'White', url: 'https://shop.example/vest?c=2' },
        ],
      },
      { id: '7', title: '12" record tee' },
    ]);
  });

  const items = (element: (name: string, value: string) => string): string[] =>
    GOOGLE.slice(1).map((row) =>
      row.flatMap((cell, n) => cell.split(/,(?=http)/).map((value) => element(GOOGLE[0][n], value))).join('\n'),
    );
  const rss = `<?xml version="1.0"?><rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title>
    <item>${items((name, value) => `<g:${name}><![CDATA[${value}]]></g:${name}>`).join('</item><item>')}</item>
    </channel></rss>`;

  test('reads RSS and Atom as it does the table', () => {
    const entries = items((name, value) =>
      name === 'link' ? `<link href="${escapeUTF8(value)}"/>` : `<g:${name}>${escapeUTF8(value)}</g:${name}>`,
    );
    const atom = `<feed>${entries.map((entry) => `<entry><id>tag:1</id>${entry}</entry>`).join('')}</feed>`;
    expect(listingsOf(rss)).toEqual(listings);
    expect(listingsOf(atom)).toEqual(listings);
  });

  test('refuses XML that is cut short', () => {
    expect(() => listingsOf(rss.slice(0, rss.indexOf('</item>') + 7))).toThrow('broken or cut short');
  });

  test('gives products that share an id ids of their own, and drops a repeated row', () => {
    const feed = 'id,title,image_link\na,One,1.jpg\na,Two,2.jpg\na-2,Three,3.jpg\na,One,1.jpg';
    expect(listingsOf(feed).map(({ id, title }) => `${id} ${title}`)).toEqual(['a One', 'a-3 Two', 'a-2 Three']);
  });

  test('keeps only web links, without passwords', () => {
    const feed = 'id,title,image_link,link\n1,A,a,javascript:alert(1)\n2,B,b,https://me:pw@shop.example/b c\n3,C,c,/c';
    expect(listingsOf(feed).map(({ url }) => url)).toEqual([
      undefined,
      'https://shop.example/b%20c',
      'https://shop.example/c',
    ]);
  });
});

test('a folder gives a product a picture, with its views together and its sub-folder as its category', () => {
  const files = ['Knit_wear/polo-model.JPG', 'Knit_wear/polo.png', 'open-back.jpg', 't-shirt-2.jpg', 't-shirt-10.jpg'];
  expect(readPictureFolder(files).map(({ title, category, gallery }) => [title, category, gallery.length])).toEqual([
    ['Polo', 'Knit wear', 2],
    ['Open back', undefined, 1],
    ['T-shirt 2', undefined, 1],
    ['T-shirt 10', undefined, 1],
  ]);
});

const WINDOWS_1252: Record<string, string> = { '“': '\x93', '”': '\x94' };
const ENCODINGS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\uFEFF${text}`),
  (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  (text: string) =>
    Buffer.from(
      text.replace(/[“”]/g, (mark) => WINDOWS_1252[mark]),
      'latin1',
    ),
];

test('a sheet gives the same products however a spreadsheet saves it', async () => {
  const save = fc.record({
    sheet: fc.constantFrom(SHOPIFY, WOOCOMMERCE, GOOGLE),
    delimiter: fc.constantFrom(',', ';', '\t'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    encode: fc.constantFrom(...ENCODINGS),
    above: fc.constantFrom([], [['sep=;']], [['Spring export', '', ''], ['']]),
    locale: fc.constantFrom('en-GB', 'de-DE', 'fr-FR', 'de-CH'),
    recase: fc.constantFrom<(name: string) => string>(String, (name) => ` ${name.toUpperCase().replaceAll('_', ' ')}`),
    blankRows: fc.boolean(),
    reversed: fc.boolean(),
  });
  await fc.assert(
    fc.property(save, ({ sheet, delimiter, lineEnd, encode, above, locale, recase, blankRows, reversed }) => {
      const number = (text: string): string =>
        Number(text)
          .toLocaleString(locale)
          .replace(/[\u202f’]/, '\u00a0');
      const localised = (cell: string): string =>
        cell.replace(/^\d+\.\d\d/, number).replace(/^FALSE$/, locale === 'de-DE' ? 'FALSCH' : 'false');
      const rows = [sheet[0].map(recase), ...sheet.slice(1).map((row) => row.map(localised))]
        .map((row) => (reversed ? row.toReversed() : row))
        .flatMap((row) => (blankRows ? [row, row.map(() => ''), ['']] : [row]));
      expect(listingsOf(encode(toTable([...above, ...rows], delimiter, lineEnd)))).toEqual(listingsOf(toTable(sheet)));
    }),
  );
});

test('whatever text a feed holds, its products have distinct ids, titles and only web links', async () => {
  const cell = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('a', '../a', 'javascript:a', 'a"b,\nc', ''));
  await fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell, cell, cell), { maxLength: 8 }), (rows) => {
      const listings = listingsOf(toTable([['id', 'title', 'image_link', 'link'], ...rows]));
      expect(new Set(listings.map(({ id }) => id)).size).toBe(listings.length);
      for (const { id, title, url } of listings) {
        expect(id && title).not.toBe('');
        if (url) expect(url).toMatch(/^https?:\/\/\S+$/);
      }
    }),
  );
});

test.for([
  ['', 'It is empty'],
  ['Name,Email\nA,a@shop.example', 'no header that Weft knows'],
  ['<!doctype html><title>Shop</title>', 'web page'],
  ['PK\x03\x04\0\0', 'save it as CSV'],
  ['{"products":[{"handle":"a"', 'not whole JSON'],
  ['{"orders":[]}', 'products is missing'],
  ['id,title,image_link\n1,A,a.jpg\n2,"B,b.jpg', 'Row 3 has a quotation mark'],
  ['id,title,price,image_link\n1,A,9,50,a.jpg', 'Row 2 has more cells'],
  ['id,title,image_link\n4.00638E+12,A,a.jpg', 'a spreadsheet has rounded'],
  ['Handle,Title,Image Src,Status\na,A,a.jpg,maybe', 'Row 2 has "maybe" under Status'],
])('names the fault in %j', ([feed, message]) => {
  expect(() => listingsOf(feed)).toThrow(message);
});
