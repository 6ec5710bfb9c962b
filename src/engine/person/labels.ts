/** The parser's channels. */
export const Label = { background: 0, top: 1, skin: 2, face: 3, hand: 4, hair: 5, lower: 6, thing: 7 };
