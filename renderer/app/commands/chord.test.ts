import { expect, test } from 'vitest';
import { FAMILIES } from '../../families/index.ts';
import { registerFamilies } from '../family.ts';
import { chordOf } from './chord.ts';
import { allCommands } from './table.ts';

test.each([
  ['a letter', { key: 'a', code: 'KeyA' }, 'a'],
  ['Caps Lock', { key: 'A', code: 'KeyA' }, 'a'],
  ['Shift and a letter', { key: 'A', code: 'KeyA', shiftKey: true }, undefined],
  ['the French number row', { key: '&', code: 'Digit1' }, '1'],
  ['the French number row, shifted', { key: '1', code: 'Digit1', shiftKey: true }, '1'],
  ['the French number row with Control', { key: '&', code: 'Digit1', ctrlKey: true }, 'Mod+1'],
  ['the French A', { key: 'a', code: 'KeyQ' }, 'a'],
  ['the German slash', { key: '/', code: 'Digit7', shiftKey: true }, '/'],
  ['a Cyrillic letter', { key: 'ф', code: 'KeyA' }, 'a'],
  ['a Cyrillic letter on a bracket', { key: 'х', code: 'BracketLeft' }, '['],
  ['the German bracket', { key: '[', code: 'Digit8', ctrlKey: true, altKey: true }, '['],
  ['the keypad', { key: '3', code: 'Numpad3' }, '3'],
  ['redo', { key: 'Z', code: 'KeyZ', ctrlKey: true, shiftKey: true }, 'Mod+Shift+Z'],
  ['Alt', { key: 'a', code: 'KeyA', altKey: true }, undefined],
])('%s', (_name, press, chord) => {
  expect(chordOf(press, false)).toBe(chord);
});

test('on macOS, Command is the modifier and Control is not', () => {
  expect(
    [{ metaKey: true }, { ctrlKey: true }].map((held) =>
      chordOf({ key: 's', code: 'KeyS', ...held }, true),
    ),
  ).toEqual(['Mod+S', undefined]);
});

test('only commands of different screens share a key', () => {
  registerFamilies(FAMILIES);
  const byKey = Object.groupBy(allCommands(), ({ id, keys }) => keys ?? id);
  expect(
    Object.values(byKey)
      .filter((commands) => commands.length > 1)
      .map((commands) => commands.map(({ id }) => id))
      .sort(),
  ).toEqual([
    ['addFinding', 'alternativesTab', 'tallRows'],
    ['agree', 'pickTie'],
    // A rubric's questions take the key from the other three, whose buttons then show none.
    ['answerQuestions', 'scene', 'counselor', 'board'],
    ['correct', 'nextDifference'],
    ['dismissHit', 'filterByRow'],
    // The closest passages take these only where the checklist has no use for them.
    ['flag7', 'flagClosest1'],
    ['flag8', 'flagClosest2'],
    ['flag9', 'flagClosest3'],
    ['oppose', 'maskTurn'],
    ['select', 'exactText'],
  ]);
});
