/** Gives rows in the order of their keys. No statement stays open, so the store may be written between any two. */
export function* pageByPage<Row extends { key: number }>(
  pageAfter: (key: number) => Row[],
): Generator<Row, undefined> {
  for (let lastKey: number | undefined = 0; lastKey !== undefined; ) {
    const page: Row[] = pageAfter(lastKey);
    yield* page;
    lastKey = page.at(-1)?.key;
  }
}
