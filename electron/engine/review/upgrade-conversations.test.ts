// The released version showed only the text of each turn. Its acceptances hold only where that was all.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Corpus, runOnce, scratchFolder } from '../testing/corpus.ts';
import { copyReleased, RELEASED } from '../testing/released.ts';

const CONVERSATIONS = join(RELEASED, 'conversations');
const SHOWN_WHOLE = ['alpaca', 'labelled-good', 'pair', 'parts', 'plain'];
const PARTLY_HIDDEN =
  'call context documents labelled-bad mask name ranked reasoning typed-parts worse-answer'.split(
    ' ',
  );

async function fromWorkspace() {
  const desk = new Corpus();
  copyReleased(desk.workspacePath, desk.root, CONVERSATIONS);
  // The command line finishes the upgrade before it answers.
  await runOnce('countRecords', { query: '' }, desk.workspacePath);
  return desk;
}

async function fromReviewFolder() {
  const desk = new Corpus();
  cpSync(join(CONVERSATIONS, 'corpus'), desk.root, { recursive: true });
  await desk.import();
  const path = scratchFolder();
  cpSync(join(CONVERSATIONS, 'reviews'), path, { recursive: true });
  desk.run('setSharedFolder', { path });
  await desk.run('sync');
  return desk;
}

test.each([
  ['workspace', fromWorkspace],
  ['review folder', fromReviewFolder],
])(
  'in a released %s, an acceptance of hidden parts is stale and a rejection stays',
  async (_name, open) => {
    const desk = await open();
    const ids = (query) => desk.ids(`(kind:chat OR kind:preference-pair) ${query}`).sort();
    expect(ids('status:accepted')).toEqual(SHOWN_WHOLE);
    expect(ids('status:draft audit:stale')).toEqual(PARTLY_HIDDEN);
    expect(desk.record('rejected-call')).toMatchObject({
      status: 'rejected',
      review: { notes: [{ text: 'Wrong tool.' }] },
    });
    const recipe = { organ: 'chat', format: 'unpaired' };
    expect((await desk.export(recipe)).rows().map(({ label }) => label)).toEqual(
      Array(4).fill(true),
    );
    desk.review('call', { status: 'accepted' });
    expect(desk.record('call').eligibility.tier).toBe('gold');
  },
);
