export type NonEmpty<Item> = [Item, ...Item[]];

/** Groups items by key, like `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, getKey: (item: Item) => Key): Map<Key, NonEmpty<Item>> {
  const groups = new Map<Key, NonEmpty<Item>>();
  for (const item of items) {
    const key = getKey(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Returns one item for each key. Where items share a key, the last one is used, at the position of the first. */
export const uniqueBy = <Item>(items: readonly Item[], getKey: (item: Item) => string): Item[] => [
  ...new Map(items.map((item) => [getKey(item), item])).values(),
];
