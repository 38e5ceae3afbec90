// An import of changed files is cancelled, at each of its steps in turn, and then run again.
import { renameSync, rmSync } from 'node:fs';
import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { importCancelledAt, JobThatAlwaysLooks } from '../../testing/cancelling.ts';
import { Corpus, failureOf, scratchFolder } from '../../testing/corpus.ts';
import { jsonLines } from '../../testing/fixtures.ts';
import { exchange, reviewer } from '../../testing/team.ts';

const GOOD = { prompt: 'What is the capital of Peru?', completion: 'Lima' };
const BAD = { prompt: 'What is the capital of Australia?', completion: 'Sydney' };
const withSystem = (row) => ({ ...row, system: 'Be brief.' });
const FIRST = { 'chat/c.jsonl': jsonLines([GOOD, BAD]) };
const CHANGED = { 'chat/c.jsonl': jsonLines([BAD, GOOD].map(withSystem)) };
/** A row that was accepted before its rejection had followed is disputed. */
const HELD_BACK = '(status:rejected OR is:disputed) -is:missing';

/** The files that captures refer to would only add steps, each of which is tried. */
const importedAlone = (files) => Corpus.imported(files, {});

/** `tryStep` gives what it finds after a cut at that step, and nothing once the import gets through. */
async function afterEachCut(tryStep) {
  const found = new Set();
  for (let step = 1, result = await tryStep(step); result; result = await tryStep(++step))
    found.add(result.join());
  return [...found];
}

async function rejectedBeforeChange() {
  const corpus = await importedAlone(FIRST);
  corpus.review('chat/c.jsonl:2', { status: 'rejected' });
  corpus.write(CHANGED);
  return corpus;
}

async function rejectedBeforeReturn() {
  const corpus = await importedAlone(CHANGED);
  corpus.write(FIRST);
  await corpus.import();
  const [{ key, revision }] = corpus.run('listRecords', {
    selection: { query: 'Sydney -is:missing' },
    sort: { column: 'id', descending: false },
    limit: 1,
  });
  corpus.run('review', { key, revision, change: { status: 'rejected' } });
  corpus.write(CHANGED);
  return corpus;
}

const acceptAll = (corpus) =>
  corpus.run('reviewInBulk', { selection: { query: '' }, change: { status: 'accepted' } });

/** Gives the distinct answers that an export holds, or the cause for which it stops. */
async function exported(corpus) {
  const { summary, rows } = await corpus.export({ organ: 'chat', includeDraft: true });
  if (summary.refusal) return summary.refusal.cause;
  return [...new Set(rows().map(({ completion }) => completion[0].content))].join(' and ');
}

async function whileUnplugged(corpus, work) {
  renameSync(corpus.root, `${corpus.root}-unplugged`);
  const result = await work(corpus);
  renameSync(`${corpus.root}-unplugged`, corpus.root);
  return result;
}

/** Cuts the import short as soon as it has stored a row. */
async function storeRowsOnly(corpus, path = corpus.root) {
  const present = () => corpus.ids('kind:chat').length;
  const before = present();
  const signal = {
    get aborted() {
      return present() > before;
    },
  };
  const job = new JobThatAlwaysLooks({ signal, giveWay: async () => {} });
  const { code } = await failureOf(() => corpus.run('importFiles', { paths: [path] }, { job }));
  expect(code).toBe('cancelled');
}

const CHANGES = {
  'has a new prompt': rejectedBeforeChange,
  'comes back under its earlier prompt': rejectedBeforeReturn,
};

test.each(Object.keys(CHANGES))(
  'wherever the import was cut, a rejection holds for a row that %s',
  async (change) => {
    const found = await afterEachCut(async (step) => {
      const corpus = await CHANGES[change]();
      if (!(await importCancelledAt(step, corpus))) return undefined;
      await acceptAll(corpus);
      const [withFolder, withoutFolder] = [
        await exported(corpus),
        await whileUnplugged(corpus, exported),
      ];
      await corpus.import();
      return [withFolder, withoutFolder, corpus.ids(HELD_BACK)];
    });
    expect(new Set(found)).toEqual(
      new Set(['behind,behind,chat/c.jsonl:1', 'behind,Lima,chat/c.jsonl:1']),
    );
  },
);

test('with the folder absent, the row in doubt is named, and another verdict on it ends the stop', async () => {
  const corpus = await rejectedBeforeChange();
  await storeRowsOnly(corpus);
  await acceptAll(corpus);
  await whileUnplugged(corpus, async () => {
    await corpus.run('catchUp');
    const { count, records } = (await corpus.export({ organ: 'chat' })).summary.behind.inDoubt;
    expect([count, records[0].id]).toEqual([1, 'chat/c.jsonl:1']);
    const { key, revision } = corpus.workspace.store.records.get(records[0].key);
    corpus.run('review', { key, revision, change: { status: 'rejected' } });
    expect(await exported(corpus)).toBe('Lima');
  });
});

test('an import of another file in between changes nothing', async () => {
  const corpus = await rejectedBeforeChange();
  await storeRowsOnly(corpus);
  corpus.write({ 'other/o.jsonl': jsonLines([{ ...BAD, prompt: `So: ${BAD.prompt}` }]) });
  await corpus.import('other');
  await corpus.import('chat');
  expect(corpus.ids(HELD_BACK)).toEqual(['chat/c.jsonl:1']);
});

const REQUEST = {
  custom_id: 'q1',
  method: 'POST',
  url: '/v1/chat/completions',
  body: { model: 'small', messages: [{ role: 'user', content: GOOD.prompt }] },
};
const RESULT = {
  custom_id: 'q1',
  response: {
    status_code: 200,
    body: { choices: [{ message: { role: 'assistant', content: GOOD.completion } }] },
  },
};

async function withAcceptedResult() {
  const corpus = await importedAlone({
    'a-input.jsonl': jsonLines([REQUEST]),
    'a-output.jsonl': jsonLines([RESULT]),
  });
  corpus.review('q1', { status: 'accepted' });
  return corpus;
}

const WAYS_TO_GO = {
  deleted: (corpus, path) => rmSync(corpus.path(path)),
  emptied: (corpus, path) => corpus.write({ [path]: '' }),
};

describe.each(Object.keys(WAYS_TO_GO))('wherever the import was cut after a file was %s', (way) => {
  test('an export has none of its requests, and catching up ends the stop', async () => {
    const found = await afterEachCut(async (step) => {
      const corpus = await withAcceptedResult();
      WAYS_TO_GO[way](corpus, 'a-input.jsonl');
      if (!(await importCancelledAt(step, corpus))) return undefined;
      const { summary } = await corpus.export({ organ: 'chat' });
      const isOffered = (await corpus.run('findSourceChanges')).files.length > 0;
      await corpus.run('catchUp');
      expect((await corpus.export({ organ: 'chat' }, 'later')).summary.behind).toBeUndefined();
      expect(summary.refusal).toBeDefined();
      return [summary.behind !== undefined, isOffered];
    });
    expect(found).toEqual(['true,true']);
  });
});

test('a result whose request went is not exported after a cut, though its folder is then absent', async () => {
  const found = await afterEachCut(async (step) => {
    const corpus = await withAcceptedResult();
    rmSync(corpus.path('a-input.jsonl'));
    if (!(await importCancelledAt(step, corpus))) return undefined;
    renameSync(corpus.root, `${corpus.root}-unplugged`);
    if (corpus.ids('is:missing').length === 0) return ['not noticed'];
    const { summary } = await corpus.export({ organ: 'chat' });
    await corpus.run('catchUp');
    const later = await corpus.export({ organ: 'chat' }, 'later');
    return [summary.refusal?.cause, later.summary.refusal?.cause];
  });
  expect(found).toEqual(['not noticed', 'behind,no-rows']);
});

describe('an import of a new folder that is cut before its last file', () => {
  const rowsOf = (name) =>
    jsonLines(
      Array.from({ length: 200 }, (_, n) => ({
        prompt: `${name} ${n}?`,
        completion: `${name} ${n}!`,
      })),
    );

  async function cutShort() {
    const corpus = new Corpus({ 'chat/a.jsonl': rowsOf('a'), 'chat/b.jsonl': rowsOf('b') });
    await storeRowsOnly(corpus, relative('.', corpus.path('chat')));
    expect(corpus.ids('path:b.jsonl')).toEqual([]);
    return corpus;
  }

  test('stops an export by its name, and catching up reads every file', async () => {
    const corpus = await cutShort();
    const stored = corpus.ids('kind:chat').length;
    const behind = async () => (await corpus.export({ organ: 'chat' })).summary.behind;
    expect(await behind()).toMatchObject({ files: 0, cutShort: { paths: [corpus.path('chat')] } });
    expect(await corpus.run('catchUp')).toMatchObject({ added: 400 - stored, unchanged: stored });
    expect([corpus.ids('kind:chat').length, await behind()]).toEqual([400, undefined]);
  });

  test('is finished after a sample of those files too', async () => {
    const corpus = new Corpus({ 'chat/a.jsonl': rowsOf('a'), 'chat/b.jsonl': rowsOf('b') });
    await corpus.import('chat', { sample: { size: 2, seed: 1 } });
    await storeRowsOnly(corpus, corpus.path('chat'));
    await corpus.run('catchUp');
    expect(corpus.ids('kind:chat')).toHaveLength(400);
  });

  test('is finished in the place to which its folder is relocated', async () => {
    const corpus = await cutShort();
    renameSync(corpus.path('chat'), corpus.path('moved'));
    const [{ id }] = corpus.run('listRoots');
    await corpus.run('relocateRoot', { root: id, path: corpus.path('moved') });
    expect(corpus.ids('kind:chat')).toHaveLength(400);
  });

  test('does not bring back a file that was removed from the workspace', async () => {
    const corpus = new Corpus({
      'chat/0.jsonl': jsonLines([BAD]),
      'chat/a.jsonl': rowsOf('a'),
      'chat/b.jsonl': rowsOf('b'),
    });
    await storeRowsOnly(corpus, corpus.path('chat'));
    await corpus.run('removeSource', { source: corpus.path('chat/0.jsonl') });
    await corpus.run('catchUp');
    expect([corpus.ids('kind:chat').length, corpus.ids('Sydney')]).toEqual([400, []]);
  });

  test('is forgotten when its folder is removed from the workspace', async () => {
    const corpus = await cutShort();
    await corpus.run('removeSource', { source: corpus.path('chat') });
    await corpus.run('catchUp');
    expect(corpus.ids('kind:chat')).toEqual([]);
  });
});

test('a cut import of an unchanged file holds up no export', async () => {
  const found = await afterEachCut(async (step) => {
    const corpus = await importedAlone(FIRST);
    corpus.review('chat/c.jsonl:1', { status: 'accepted' });
    if (!(await importCancelledAt(step, corpus))) return undefined;
    return [(await corpus.export({ organ: 'chat' })).rows().length];
  });
  expect(found).toEqual(['1']);
});

test('a file that breaks off holds up no export, once an import of it has ended', async () => {
  const rows = Array.from({ length: 300 }, (_, n) => ({ prompt: `${n}?`, completion: `${n}!` }));
  const corpus = new Corpus({ 'chat/c.jsonl.gz': gzipSync(jsonLines(rows)).subarray(0, -100) });
  await storeRowsOnly(corpus);
  expect((await corpus.import()).unreadable).toBeGreaterThan(0);
  corpus.review('chat/c.jsonl.gz:1', { status: 'accepted' });
  expect((await corpus.export({ organ: 'chat' })).rows()).toHaveLength(1);
});

test('a teammate’s objection that arrives afterwards is followed too', async () => {
  const [lead, other] = [await reviewer('lead', FIRST), await reviewer('one', FIRST)];
  other.review('chat/c.jsonl:2', { status: 'rejected' });
  lead.write(CHANGED);
  await storeRowsOnly(lead);
  await lead.import();
  await exchange(scratchFolder(), other, lead);
  expect(lead.ids(HELD_BACK)).toEqual(['chat/c.jsonl:1']);
});

test('a like row that the cut import stored beside the rejected one is another row', async () => {
  const alike = { ...BAD, prompt: `So: ${BAD.prompt}` };
  const corpus = new Corpus({ 'chat/c.jsonl': jsonLines([alike, BAD]) });
  await storeRowsOnly(corpus);
  corpus.review('chat/c.jsonl:2', { status: 'rejected' });
  corpus.write({ 'chat/c.jsonl': jsonLines([alike]) });
  await corpus.import();
  expect([corpus.ids('is:missing'), corpus.ids(HELD_BACK)]).toEqual([['chat/c.jsonl:2'], []]);
});
