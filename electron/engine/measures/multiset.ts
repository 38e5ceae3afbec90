import { memoised } from '#shared/memoised.ts';

/**
 * Holds each distinct item once, with the number of times that it occurs. A million records have only
 * a few different sets of answers. Items are the same if their JSON is, and keep the order of their arrival.
 */
export class Multiset<Item> implements Iterable<[item: Item, count: number]> {
  readonly #entries = new Map<string, [item: Item, count: number]>();

  static of<Item>(items: Iterable<Item>): Multiset<Item> {
    const multiset = new Multiset<Item>();
    for (const item of items) multiset.add(item);
    return multiset;
  }

  /** It counts an item as often as that occurs. */
  get size(): number {
    return this.sum(() => 1);
  }

  get distinct(): Item[] {
    return [...this].map(([item]) => item);
  }

  add(item: Item, count = 1): void {
    const entry = memoised(this.#entries, JSON.stringify(item), (): [Item, number] => [item, 0]);
    entry[1] += count;
  }

  countOf(item: Item): number {
    return this.#entries.get(JSON.stringify(item))?.[1] ?? 0;
  }

  sum(amountOf: (item: Item) => number): number {
    return [...this].reduce((sum, [item, count]) => sum + count * amountOf(item), 0);
  }

  flatMap<Part>(partsOf: (item: Item) => Part[]): Multiset<Part> {
    const parts = new Multiset<Part>();
    for (const [item, count] of this) for (const part of partsOf(item)) parts.add(part, count);
    return parts;
  }

  flat<Part>(this: Multiset<Part[]>): Multiset<Part> {
    return this.flatMap((parts) => [...parts]);
  }

  map<Other>(change: (item: Item) => Other): Multiset<Other> {
    return this.flatMap((item) => [change(item)]);
  }

  filter(isKept: (item: Item) => boolean): Multiset<Item> {
    return this.flatMap((item) => (isKept(item) ? [item] : []));
  }

  [Symbol.iterator](): Iterator<[item: Item, count: number]> {
    return this.#entries.values();
  }
}
