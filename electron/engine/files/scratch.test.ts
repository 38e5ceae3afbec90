import { expect, test } from 'vitest';
import { ScratchLists, ScratchMap, ScratchSequence } from './scratch.ts';

test('a scratch map gives back what was set last, with half characters too', () => {
  using map = new ScratchMap();
  map.set('a', 1);
  map.set('a', { text: 'cut \ud83d' });
  map.set(7, 0);
  expect(['a', 7, '7'].map((key) => map.get(key))).toEqual([{ text: 'cut \ud83d' }, 0, undefined]);
});

test('scratch lists keep the order of adding, within a list and among the lists', () => {
  using lists = new ScratchLists();
  for (const [name, value] of [
    ['z', 9],
    ['a', 'x,y'],
    ['m', 5],
    ['z', 1],
    ['a', [2]],
  ])
    lists.add(name, value);
  expect([...lists.all({ leastLength: 2 })]).toEqual([
    ['z', [9, 1]],
    ['a', ['x,y', [2]]],
  ]);
  expect(lists.firstNames(2)).toEqual(['a', 'm']);
  expect(lists.get('z')).toEqual([9, 1]);
});

test.each([0, 999, 1000, 2500])('a scratch sequence gives back %i values in order', (length) => {
  using sequence = new ScratchSequence();
  const values = Array.from({ length }, (_, key) => ({ key }));
  for (const value of values) sequence.add(value);
  expect([...sequence]).toEqual(values);
});
