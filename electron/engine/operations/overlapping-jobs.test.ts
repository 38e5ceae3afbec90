// The window runs several jobs at once, and other programs may use the same workspace.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_RECIPE } from '#shared/training.ts';
import { Job } from '../job.ts';
import { receive } from '../sync/receive.ts';
import { importCancelledAt, JobThatAlwaysLooks } from '../testing/cancelling.ts';
import { assistant, user } from '../testing/conversations.ts';
import { Corpus, failureOf, runOnce, scratchFolder } from '../testing/corpus.ts';
import { capture, jsonLines, PACKET_PATH, packet } from '../testing/fixtures.ts';
import { reviewer } from '../testing/team.ts';

const ROWS = ['Lima', 'Quito', 'Oslo'].map((city) => ({
  prompt: `Where is ${city}?`,
  completion: `In ${city}.`,
}));
const CHAT = { 'c.jsonl': jsonLines(ROWS) };
const ALL = { selection: { query: 'kind:chat' } };

/** Runs `other` at the nth pause of a job. */
class InterruptedJob extends JobThatAlwaysLooks {
  pauses = 0;

  constructor(nth, other) {
    super();
    Object.assign(this, { nth, other });
  }

  async giveWay() {
    this.pauses += 1;
    if (this.pauses === this.nth) await this.other();
  }
}

/** `attempt` makes its job with the function that it is given. It is tried with each pause in turn. */
async function atEachPause(attempt) {
  const found = new Set();
  for (let nth = 1; ; nth += 1) {
    let job: InterruptedJob;
    const result = await attempt((other) => (job = new InterruptedJob(nth, other)));
    if (job.pauses < nth) return [...found];
    found.add(result);
  }
}

const inBulk = (corpus, change, job) => corpus.run('reviewInBulk', { ...ALL, change }, { job });

/** Gives a job that changes one record at a time, and waits for `other` once it has changed the first. */
function pausingFor(corpus, other) {
  const { entries } = corpus.workspace.store;
  const before = entries.lastSeq();
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());
  let hasRun = false;
  const giveWay = async () => {
    if (hasRun || entries.lastSeq() === before) return;
    hasRun = true;
    await other();
  };
  return new Job({ giveWay });
}

async function overlapping(first, second) {
  const corpus = await Corpus.imported(CHAT);
  await inBulk(
    corpus,
    first,
    pausingFor(corpus, () => inBulk(corpus, second)),
  );
  return corpus;
}

test('a bulk rejection reaches the records that its author accepts in bulk meanwhile', async () => {
  const corpus = await overlapping({ status: 'rejected' }, { status: 'accepted' });
  expect(corpus.ids('status:rejected')).toHaveLength(ROWS.length);
});

test('two bulk actions at once both give their label', async () => {
  const corpus = await overlapping({ addLabels: ['x'] }, { addLabels: ['y'] });
  expect(corpus.ids('label:x label:y')).toHaveLength(ROWS.length);
});

test('an undo takes back the verdict that was given during a bulk action, which goes on', async () => {
  const corpus = await Corpus.holding([capture('a')], CHAT);
  const slip = () => corpus.review('a', { status: 'accepted' });
  const job = pausingFor(corpus, slip);
  const { giveWay } = job;
  job.giveWay = async () => {
    await giveWay.call(job);
    const isBuried = corpus.ids('status:rejected').length === 2;
    if (isBuried && corpus.ids('id:a status:accepted').length > 0) await corpus.run('undo');
  };
  await inBulk(corpus, { status: 'rejected' }, job);
  expect([corpus.reasons('a').at(-1), corpus.ids('status:rejected').length]).toEqual([
    expect.stringContaining('Undid'),
    ROWS.length,
  ]);
});

test('a bulk action that is undone while it runs stops, and says so', async () => {
  const corpus = await Corpus.imported(CHAT);
  const job = pausingFor(corpus, () => corpus.run('undo'));
  const { message } = await failureOf(() => inBulk(corpus, { status: 'rejected' }, job));
  expect([message, corpus.ids('status:rejected')]).toEqual([
    expect.stringContaining('was undone'),
    [],
  ]);
});

test('a redo that another change cuts short says how much it has left', async () => {
  const rows = Array.from({ length: 60 }, (_, n) => ({ prompt: `${n}?`, completion: `${n}!` }));
  const corpus = await Corpus.imported({ 'c.jsonl': jsonLines(rows) });
  await inBulk(corpus, { status: 'rejected' });
  await corpus.run('undo');
  const job = pausingFor(corpus, () => corpus.review('c.jsonl:1', { addNote: 'Seen.' }));
  const { summary } = await corpus.run('redo', {}, { job });
  expect(summary).toContain('on 50 records. Stopped before 10 more');
});

test('an export is not published once a source has been removed', async () => {
  const corpus = await Corpus.imported(CHAT);
  await inBulk(corpus, { status: 'accepted' });
  const recipe = { ...DEFAULT_RECIPE, organ: 'chat' };
  const counting = new InterruptedJob(0);
  const exportTo = (name, job) =>
    corpus.run('exportTrainingSet', { recipe, folder: join(corpus.scratch, name) }, { job });
  await exportTo('first', new Job());
  await exportTo('second', counting);
  const job = new InterruptedJob(counting.pauses, () =>
    corpus.run('removeSource', { source: corpus.path('c.jsonl') }),
  );
  const { message } = await failureOf(() => exportTo('third', job));
  expect([message, existsSync(join(corpus.scratch, 'third'))]).toEqual([
    expect.stringContaining('was removed'),
    false,
  ]);
});

test('an export applies the repairs that a sync has stored, and the verdicts on them', async () => {
  const folder = scratchFolder();
  const [lead, other] = [await reviewer('lead', CHAT), await reviewer('other', CHAT)];
  await other.edit('c.jsonl:1', (text) => text.replace('In Lima.', 'In Peru.'));
  other.review('c.jsonl:1', { status: 'rejected' });
  await other.sync(folder);
  await inBulk(lead, { status: 'accepted' });
  await receive(lead.workspace.store, { folder }, new Job());
  expect(await preview(lead, { organ: 'chat' })).toBe(ROWS.length - 1);
});

async function preview(corpus, recipe, job) {
  const request = { recipe: { ...DEFAULT_RECIPE, ...recipe } };
  const { behind, rows } = await corpus.run('previewExport', request, { job });
  return behind ? 'behind' : rows;
}

test('an export has no rejected row, whenever a sync stores the rejection', async () => {
  const folder = scratchFolder();
  const other = await reviewer('other', CHAT);
  other.review('c.jsonl:1', { status: 'accepted' });
  await other.sync(folder);
  const earlier = scratchFolder();
  cpSync(folder, earlier, { recursive: true });
  other.review('c.jsonl:1', { status: 'rejected' });
  await other.sync(folder);

  const found = await atEachPause(async (jobThatRuns) => {
    const lead = await reviewer('lead', CHAT);
    await lead.sync(earlier);
    lead.run('setSharedFolder', { path: folder });
    // A sync stores what it receives, and only afterwards works out the reviews.
    const store = () => receive(lead.workspace.store, { folder }, new Job());
    return await preview(lead, { organ: 'chat' }, jobThatRuns(store));
  });
  expect(new Set(found)).toEqual(new Set([0, 'behind']));
});

test('an export has no unread prompt, whenever an import stores it', async () => {
  const unread = packet({ '/packet_prompt_text': 'UNREAD' });
  const found = await atEachPause(async (jobThatRuns) => {
    const corpus = await Corpus.holding([capture('a')]);
    corpus.review('a', { status: 'accepted' });
    const storePacket = async () => {
      corpus.write({ [PACKET_PATH]: unread });
      const { store } = corpus.workspace;
      for (let step = 1; store.dependents.queued(1).length === 0; step += 1)
        expect(await importCancelledAt(step, corpus)).toBe(true);
    };
    const request = { recipe: DEFAULT_RECIPE };
    const summary = await corpus.run('previewExport', request, { job: jobThatRuns(storePacket) });
    return summary.refusal?.cause ?? JSON.stringify(summary.samples).includes('UNREAD');
  });
  expect(found).toEqual(['behind', false]);
});

test('a verdict waits until a mask that a sync has stored is on screen', async () => {
  const files = {
    'c.jsonl': jsonLines([
      {
        messages: [
          user('Hi'),
          { ...assistant('Bad.'), weight: 0 },
          user('Again'),
          assistant('Good.'),
        ],
      },
    ]),
  };
  const [lead, other, folder] = [
    await reviewer('lead', files),
    await reviewer('other', files),
    scratchFolder(),
  ];
  other.review('c.jsonl:1', { mask: { turn: 1, isMasked: false } });
  await other.sync(folder);
  const accept = ({ key, revision, judged }) =>
    lead.run('review', { key, revision, judged, change: { status: 'accepted' } });
  const before = lead.record('c.jsonl:1');
  await receive(lead.workspace.store, { folder }, new Job());
  expect((await failureOf(() => accept(before))).message).toContain('masks have just changed');
  const after = lead.record('c.jsonl:1');
  expect([Object.values(after.review.masks), accept(after).summary]).toEqual([[false], 'Accepted']);
});

test('a record is shown by the kind file that another program has imported', async () => {
  const kindFile = (answer) => ({
    't.kind.json': {
      winnow_kind: 2,
      name: 'ticket',
      label: 'Tickets',
      recognise: { has: ['/t'] },
      id: '/t',
      prompt: '/q',
      raw_output: answer,
    },
  });
  const corpus = await Corpus.imported({
    ...kindFile('/a'),
    't.jsonl': jsonLines([{ t: 't1', q: 'Which?', a: 'First.', z: 'Second.' }]),
  });
  const answerShown = () => corpus.record('t1').conversation.turns.at(-1).parts[0].text;
  expect(answerShown()).toBe('First.');
  corpus.write(kindFile('/z'));
  await runOnce('importFiles', { paths: [corpus.root] }, corpus.workspacePath);
  expect(answerShown()).toBe('Second.');
});
