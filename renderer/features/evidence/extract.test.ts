import { expect, test } from 'vitest';
import { findIgnoringCase } from '#shared/text.ts';
import { extractOf } from './extract.ts';

const marked = ({ text, ranges }) => ranges.map(({ start, end }) => text.slice(start, end));
const filler = 'and so on '.repeat(500);

test('a long passage is cut to where most of its shared words stand', () => {
  const text = `bell ${filler}the bell and the other bell ${filler}bell`;
  const extract = extractOf({ text, ranges: findIgnoringCase(text, 'bell') }, 100);
  expect(extract.text).toMatch(/^… (and|so|on) .*the bell and the other bell.* (and|so|on) …$/);
  expect(extract.text.length).toBeLessThan(120);
  expect(marked(extract)).toEqual(['bell', 'bell']);
});

test('a short passage stays whole', () => {
  const passage = { text: 'A bell.', ranges: [{ start: 2, end: 6 }] };
  expect(extractOf(passage, 100)).toEqual(passage);
});

test('without shared words, the beginning is shown', () => {
  expect(extractOf({ text: `First ${filler}`, ranges: [] }, 12).text).toBe('First and so …');
});

test('a text without spaces is cut between characters', () => {
  const text = `${'𠮷'.repeat(300)}鐘${'𠮷'.repeat(300)}`;
  for (const length of [40, 41, 42, 43]) {
    const extract = extractOf({ text, ranges: [{ start: 600, end: 601 }] }, length);
    expect(extract.text.isWellFormed()).toBe(true);
    expect(marked(extract)).toEqual(['鐘']);
  }
});
