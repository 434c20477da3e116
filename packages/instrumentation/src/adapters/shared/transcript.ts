/** More than any one turn adds, so that looking for a result costs the same however long the run is. */
const MAX_SEARCHED_ITEMS = 256;

/** The first value that `read` returns, searching backwards from the end of `transcript`. */
export function findInTail<Item, Found>(
  transcript: readonly Item[],
  read: (item: Item) => Found | undefined,
): Found | undefined {
  for (const item of transcript.slice(-MAX_SEARCHED_ITEMS).reverse()) {
    const found = read(item);
    if (found) return found;
  }
  return undefined;
}
