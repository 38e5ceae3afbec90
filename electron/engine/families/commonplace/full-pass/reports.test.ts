// The decisions, closings and packets of a full pass that are refused.
import { expect, test } from 'vitest';
import {
  closing,
  decision,
  errorsIn,
  Knowledge,
  NOTE,
  OTHER,
  PACKET,
} from '../testing/knowledge-base.ts';

test.each([
  [decision('revise', 'undetermined'), 'schema disposition'],
  [decision('keep', 'none'), 'schema disposition'],
  [decision('merge', 'none'), 'schema merge-target'],
  [decision('keep', 'determined', OTHER), 'schema merge-target'],
  [decision().replace('## Routed attention\n', ''), 'schema /headings'],
  [decision('merge', 'none', 'kb/notes/gone.md'), 'merge-target merge-target'],
  [decision('merge', 'none', `./${NOTE}`), 'merge-target merge-target'],
  [decision('merge', 'none', '../outside.md'), 'merge-target merge-target'],
])('decision %# is refused', async (text, expected) => {
  const kb = new Knowledge();
  expect(await kb.rehearse(await kb.fullPass(), text)).toEqual([expected]);
});

test.each([
  [closing('ready', 'weakened'), 'schema closing-status'],
  [closing('repair-needed', 'changed'), 'schema closing-status'],
  [closing('repair-needed', 'preserved', '[]'), 'schema defects'],
  [closing('ready', 'preserved', '[A slip]'), 'schema defects'],
  [closing().replace('update:', 'status: ready\nupdate:'), 'schema status'],
  [closing().replace('It is ready.', ''), 'schema /body'],
])('closing %# is refused', async (text, expected) => {
  expect(errorsIn(await new Knowledge().findingsOf(text))).toEqual([expected]);
});

test.each([
  ['resolution: pending', 'resolution: not-required', ['schema closing-status']],
  ['closing-status: null', 'closing-status: ready', ['schema disposition', 'schema update']],
  ['resolution-authority: null', 'resolution-authority: user', ['schema resolution-authority']],
  ['merge-target-sha256: null', 'merge-target-sha256: abc', ['schema merge-target-sha256']],
  ['disposition: delete', 'disposition: keep', ['schema disposition']],
  [
    'resolution: pending',
    'resolution: accepted',
    [
      'schema resolution-authority',
      'schema resolved-at',
      'schema resolution-summary',
      'schema resolution-rationale',
    ],
  ],
])('a packet fails when "%s" becomes "%s"', async (from, to, expected) => {
  const kb = new Knowledge();
  await kb.answer(await kb.fullPass(), decision('delete', 'none'));
  expect((await kb.validate(PACKET)).findings).toEqual([]);
  kb.change(PACKET, from, to);
  expect(errorsIn((await kb.validate(PACKET)).findings)).toEqual(expected);
});
