import { expect, test } from 'vitest';
import { withoutSpacing } from '#shared/text.ts';
import { visibleText } from './visible-text.ts';

test('every character is kept or dropped as stored verdicts were bound', () => {
  const characters = Array.from({ length: 0x180 }, (_, code) => String.fromCharCode(code));
  const texts = [...characters, '\ud83d', '😀', 'e\u0301'].map((each) => `a ${each}b${each}`);
  expect(texts.map(visibleText)).toEqual(texts.map(withoutSpacing));
});
