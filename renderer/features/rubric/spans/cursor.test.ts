import { expect, test } from 'vitest';
import { extended, firstWordOf, moved } from './cursor.ts';

const texts = [
  { text: 'Hi, 👩‍👩‍👧 cafe\u0301.\r\nשלום עולם' },
  { text: ' ' },
  { text: 'Last one' },
];

function wordsAfter(steps) {
  let selected = firstWordOf(texts, 0);
  return steps.map(([step, by, unit = 'word']) => {
    selected = step(texts, selected, by, unit);
    return texts[selected.at].text.slice(selected.start, selected.end);
  });
}

test('moving takes whole words and emoji in the order of reading, from text to text', () => {
  const forwards = Array(7).fill([moved, 1]);
  expect(wordsAfter([...forwards, [moved, -1], [moved, -1]])).toEqual([
    '👩‍👩‍👧',
    'cafe\u0301',
    'שלום',
    'עולם',
    'Last',
    'one',
    'one',
    'Last',
    'עולם',
  ]);
});

test('extending moves one end, and never cuts a letter from its marks', () => {
  const steps = [
    [moved, 1],
    [extended, 1],
    [extended, -1, 'grapheme'],
    [extended, -1],
    [extended, -1],
    [extended, 1],
  ];
  expect(wordsAfter(steps).slice(1)).toEqual([
    '👩‍👩‍👧 cafe\u0301',
    '👩‍👩‍👧 caf',
    '👩‍👩‍👧',
    'Hi, 👩‍👩‍👧',
    '👩‍👩‍👧',
  ]);
});
