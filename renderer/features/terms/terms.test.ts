import { expect, test } from 'vitest';
import page from '../../../docs/terms.md?raw';
import { TERMS, termsIn } from './terms.ts';

test.each([
  ['Counselors', ['Counselor']],
  ['To audit', ['To audit']],
  ['Accepted as draft', ['Accept as draft']],
  ['2 failure classes', ['Failure class']],
  ['Near-duplicates', ['Near-duplicate']],
  ['Rung of the counselor', ['Counselor', 'Rung']],
  ['Airplanes', []],
])('the label %j has the terms %j', (label, names) => {
  expect(termsIn(label).map(({ name }) => name)).toEqual(names);
});

test('every row of the page is a term in plain text, and no spelling has two meanings', () => {
  const rows = page.match(/^\| (?!Term \|)/gm);
  expect(TERMS).toHaveLength(rows.length);
  expect(TERMS.filter(({ meaning }) => /[`[\]*]/.test(meaning))).toEqual([]);
  const spellings = TERMS.flatMap((term) => [...new Set(term.spellings)]);
  expect(spellings.filter((each, index) => spellings.indexOf(each) !== index)).toEqual([]);
});
