import { describeFailure } from './failure.ts';

/**
 * Does `work` for each item in turn. Each gets one JSON line on standard output: its `label`, with the work's result or
 * its error. Progress goes to standard error. Returns whether all went well.
 */
export async function reportEach<Item>(
  items: Item[],
  label: (item: Item) => Record<string, string>,
  work: (item: Item, index: number) => Promise<object>,
): Promise<boolean> {
  let allWell = true;
  for (const [index, item] of items.entries()) {
    const names = label(item);
    const progress = `[${index + 1}/${items.length}] ${Object.values(names).join(' + ')}`;
    try {
      console.log(JSON.stringify({ ...names, ...(await work(item, index)) }));
      console.error(progress);
    } catch (thrown) {
      const error = describeFailure(thrown);
      console.log(JSON.stringify({ ...names, error }));
      console.error(`${progress}: ${error.message}`);
      allWell = false;
    }
  }
  return allWell;
}
