import { expect, test } from 'vitest';
import { arrange, firstShare, hiddenBy, panesIn } from './arrangement.ts';

const capture = arrange({ source: 'agreeing raw', hasClosest: true, hasMuchDetail: true });
const chat = arrange({ hasClosest: false, hasMuchDetail: false });

test('the prompt has the room that an agreeing raw output does not need', () => {
  const differing = arrange({ source: 'differing raw', hasClosest: true, hasMuchDetail: true });
  expect(capture.parts[0]).toMatchObject({ parts: ['source', 'details'], secondSize: '78%' });
  expect(differing.parts[0]).toMatchObject({ parts: ['source', 'details'], secondSize: '58%' });
});

test.each([
  [undefined, []],
  ['source', ['details']],
  ['details', ['source']],
  ['answer', ['source', 'details', 'closest']],
  ['closest', ['source', 'details']],
  ['review', []],
])('in a capture, enlarging %s hides %j', (pane, hidden) => {
  expect(hiddenBy(capture, pane)).toEqual(hidden);
});

test('no enlarged pane hides the answer, or itself', () => {
  for (const source of [undefined, 'agreeing raw', 'differing raw', 'prose'])
    for (const hasClosest of [true, false]) {
      const arrangement = arrange({ source, hasClosest, hasMuchDetail: true });
      for (const pane of panesIn(arrangement)) {
        expect(hiddenBy(arrangement, pane)).not.toContain('answer');
        expect(hiddenBy(arrangement, pane)).not.toContain(pane);
      }
    }
});

test('a pane that this record lacks changes nothing', () => {
  expect(firstShare(chat, 'closest')).toBeUndefined();
  expect(firstShare(chat, 'details')).toBe(36);
});
