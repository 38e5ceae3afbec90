// The window runs several jobs at once, and other programs may use the same workspace.
import { cpSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_RECIPE } from '#shared/training.ts';
import { Job } from '../job.ts';
import { receive } from '../sync/receive.ts';
import { importCancelledAt, JobThatAlwaysLooks } from '../testing/cancelling.ts';
import { Corpus, scratchFolder } from '../testing/corpus.ts';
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

/** Runs the second action from start to end once the first has changed one record. */
async function overlapping(first, second) {
  const corpus = await Corpus.imported(CHAT);
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());
  let other: unknown;
  const giveWay = async () => {
    if (corpus.workspace.store.entries.lastSeq() > 0)
      other ??= corpus.run('reviewInBulk', { ...ALL, change: second });
    await other;
  };
  await corpus.run('reviewInBulk', { ...ALL, change: first }, { job: new Job({ giveWay }) });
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
