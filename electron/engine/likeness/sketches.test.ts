import { expect, test } from 'vitest';
import { minHashesOf, SketchIndex } from './sketches.ts';

test('an index finds the same rows when most of its sketches are on disk', () => {
  const rows = 300;
  // Rows that are a multiple of 40 apart have most of their set in common.
  const sketchOf = (row) =>
    minHashesOf(
      Int32Array.from(
        { length: 30 },
        (_, at) => (at < 27 ? (row % 40) * 100 + at : -row * 30 - at) * 7919,
      ),
    );
  const found = (inMemory) => {
    using index = new SketchIndex(rows, inMemory);
    return Array.from({ length: rows }, (_, row) => {
      const like = index.rowsLike([sketchOf(row)]);
      index.add(row, sketchOf(row));
      return like;
    });
  };
  const inMemory = found(rows);
  expect(inMemory[125].toSorted((a, b) => a - b)).toEqual([5, 45, 85]);
  for (const places of [1, 7, 40]) expect(found(places)).toEqual(inMemory);
});
