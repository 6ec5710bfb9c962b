/** A fixed, even scatter from -1 to 1, so that a try-on always comes out the same. */
export function scatter(index: number): number {
  const first = Math.imul(index ^ (index >>> 15), 0x2c1b3c6d);
  const second = Math.imul(first ^ (first >>> 12), 0x297a2d39);
  return (second ^ (second >>> 15)) / 2 ** 31;
}
