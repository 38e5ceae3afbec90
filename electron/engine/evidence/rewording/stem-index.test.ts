import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HiddenText } from '../hidden-text.ts';
import { sentencesOf } from './sentences.ts';
import { StemIndex } from './stem-index.ts';

const spelt = (rank) => `w${String(rank).replace(/\d/g, (digit) => 'bcdfghjkmp'[digit])}`;
// As in real text, a few words are very common.
const word = fc.noBias(fc.nat(1000)).map((place) => spelt(Math.floor(500 ** (place / 1000))));
const sentence = fc.array(word, { minLength: 4, maxLength: 14 }).map((words) => words.join(' '));

test('a search with a least score finds what a search for everything has above it', () => {
  const lines = fc.sample(sentence, { seed: 1, numRuns: 3000 });
  const text = lines.join('.\n');
  const index = new StemIndex(new HiddenText([{ text, flag: 'leak', label: '', pointer: '' }]));
  const described = (found) =>
    found.map(({ hidden, count, score }) => `${hidden.start} ${count} ${score.toFixed(2)}`).sort();
  const shares = [undefined, (stem) => (stem.length % 2 ? 0.25 : 0.85)];
  let matches = 0;
  for (const line of lines.slice(0, 100)) {
    const [{ words }] = sentencesOf({ text: line });
    for (const shareOf of shares) {
      const all = index.find(words, 0, shareOf);
      for (const least of [0.3, 1]) {
        const expected = all.filter(({ score }) => score > least);
        expect(described(index.find(words, least, shareOf))).toEqual(described(expected));
        matches += expected.length;
      }
    }
  }
  expect(matches).toBeGreaterThan(1000);
});
