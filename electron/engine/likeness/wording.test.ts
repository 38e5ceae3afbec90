import { expect, test } from 'vitest';
import { RowComparer } from './compared-rows.ts';
import { sketchesOf } from './near-duplicates.ts';
import { wordingOf } from './wording.ts';

test.each([
  ['the plain words end here', 5, 0],
  ['  two  spaces  ', 2, 0],
  ['café au lait', 3, 0],
  ['a snake_case name and utf8 text', 6, 0],
  ['take a + b from -3 now', 7, 2],
  ['{ well-known } words', 3, 0],
])('"%s" has the same words with spaces as with line breaks', (text, length, signs) => {
  const wording = wordingOf(text);
  expect([wording.length, wording.signs.length]).toEqual([length, signs]);
  expect(wordingOf(text.replaceAll(' ', '\n'))).toEqual(wording);
});

test('a row has the sketch that workspaces have stored for it', () => {
  const row = new RowComparer().rowOf({
    prompt: [{ role: 'user', content: 'Add 2 + 3, and say why it is so.' }],
    answer: 'It is 5, since two and three make five. 答案是五。',
  });
  expect([...sketchesOf(row)[0].slice(0, 6)]).toEqual([27220, 57750, 64708, 44772, 35317, 20838]);
});
