// The index is checked against comparing the sought words with every row.
import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { NUMBERS_IN_MEMORY } from './row-lists.ts';
import { MAX_SHARERS, shareOfAll, WordIndex } from './word-index.ts';

let drawn = 0;
const random = () => hash('md5', String(drawn++), 'buffer').readUInt32LE() / 2 ** 32;
const someWords = () => {
  const length = 3 + Math.floor(random() * 20);
  return new Set(['always', ...Array.from({ length }, () => `w${Math.floor(30_000 ** random())}`)]);
};
// These are enough for some of the lists to go to disk, while the last stay in memory.
const ROWS = Array.from({ length: NUMBERS_IN_MEMORY / 25 }, someWords);

test('the bounds of the quick search and of the fuller one hold', () => {
  using index = new WordIndex(ROWS.length, 0);
  const pauses = ROWS.flatMap((words, row) => [...index.add(row, words)]);
  expect(pauses.length).toBeGreaterThan(0);
  let fullerSearches = 0;
  for (const sought of [...ROWS.slice(0, 5), ...ROWS.slice(-5), someWords()]) {
    const searches = [...index.searchesFor(sought)];
    for (const { ofAll, othersAtMost } of searches) {
      const shares = ROWS.map((words) =>
        shareOfAll(words.intersection(sought).size, words.size, sought.size),
      );
      expect(ofAll.length).toBeLessThanOrEqual(MAX_SHARERS);
      for (const { row, atLeast, atMost } of ofAll) {
        expect(shares[row]).toBeGreaterThanOrEqual(atLeast);
        expect(shares[row]).toBeLessThanOrEqual(atMost);
        shares[row] = 0;
      }
      expect(Math.max(...shares)).toBeLessThanOrEqual(othersAtMost);
    }
    expect(searches.at(-1).othersAtMost).toBeLessThan(0.8);
    fullerSearches += searches.length - 1;
  }
  expect(fullerSearches).toBeGreaterThan(0);
});
