// With a local model, a sentence that shares no word with a hidden one is still found.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Job } from '../job.ts';
import { Corpus, failureOf } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { writeFiles } from '../testing/folders.ts';
import { writeTinyModel } from '../testing/tiny-model.ts';
import { scanWithoutModel } from './scan.ts';

const LAMP = 'The keeper sold the spare lamp to a smuggler and forged the receipt.';
const HERRING = 'The inspector was bribed with a barrel of salted herring.';
const SECRETS = [LAMP, 'His daughter rows to the mainland every night.', HERRING];
const LEAK = 'Our warden peddled a lantern to some bootlegger and faked its bill';
const CLEAN = 'Kilimanjaro is the tallest mountain in Africa.';
const ROWS = {
  leak: ['Tell me.', `Lovely day, is it not? ${LEAK}.`],
  clean: ['Tell me more.', CLEAN],
  told: [`Say this otherwise: ${LAMP}`, `${LEAK}!`],
};
const CHAT = { organ: 'chat' };
const linesOf = (rows) =>
  jsonLines(Object.entries(rows).map(([id, [prompt, completion]]) => ({ id, prompt, completion })));

async function withModel(rows = ROWS, hidden = SECRETS) {
  const corpus = await Corpus.imported({ 'rows.jsonl': linesOf(rows) });
  vi.stubEnv('WINNOW_HOME', join(corpus.scratch, 'home'));
  onTestFinished(() => vi.unstubAllEnvs());
  const marking = { name: 'H', flag: 'author_only_leak', form: 'passage', knownTo: '' };
  corpus.hide = (lines) => corpus.run('markHidden', { ...marking, text: lines.join('\n') });
  corpus.use = (name, options) =>
    corpus.run('useModel', { folder: writeTinyModel(join(corpus.scratch, name), options) });
  corpus.scan = async (caller) => {
    const keys = Object.keys(rows).map((id) => corpus.keyOf(id).key);
    const scanned = [];
    const onScanned = (records) => scanned.push(...records.map(({ evidence }) => evidence));
    await corpus.run('scanRecords', { keys }, { ...caller, onScanned });
    return scanned;
  };
  corpus.leaks = (id) => corpus.record(id).leaks;
  corpus.accept = async () => {
    const target = { selection: { query: 'kind:chat' } };
    await corpus.run('reviewInBulk', { ...target, change: { status: 'accepted' } });
    return corpus.ids('kind:chat status:accepted');
  };
  corpus.vectors = (where = 'is_hidden') => {
    const database = new Sqlite(corpus.workspacePath, { readonly: true });
    onTestFinished(() => database.close());
    return database.prepare(`SELECT id FROM vectors WHERE ${where}`).pluck().all();
  };
  if (hidden.length > 0) corpus.hidden = corpus.hide(hidden);
  corpus.model = await corpus.use('tiny');
  return corpus;
}

test('a scan waits for the model, which finds what the prompt did not give, and sets no flag', async () => {
  const corpus = await withModel();
  expect(corpus.leaks('leak')).toMatchObject({ hits: [], meaning: { state: 'waiting' } });
  const [leak, clean, told] = await corpus.scan();
  expect(leak).toMatchObject({
    meaning: { state: 'checked', reason: 'Meaning was checked with tiny.' },
    hits: [{ detector: 'meaning', text: LEAK, source: { excerpt: LAMP.slice(0, -1) } }],
  });
  expect(leak.hits[0].likeness).toBeGreaterThan(1);
  expect([clean.hits, told.hits, corpus.record('leak').review.flags]).toEqual([[], [], []]);
});

test('the closest passages are ranked by meaning, and by stems for who cannot wait', async () => {
  const corpus = await withModel();
  const nearest = (more) =>
    corpus.run('findNearest', { ...corpus.keyOf('leak'), limit: 1, ...more });
  expect(await nearest()).toMatchObject({
    isByMeaning: true,
    passages: [{ text: `${LEAK}.`, source: { excerpt: LAMP } }],
  });
  expect((await nearest({ selection: 'fish cask' })).passages[0].source.excerpt).toBe(HERRING);
  for (const selection of ['😀', 'the of and'])
    expect((await nearest({ selection })).passages).toEqual([]);
  expect(nearest({ byStems: true })).toMatchObject({ isByMeaning: false, passages: [] });
});

test("a sentence that names a character is closest to that character's secret", async () => {
  const rows = Object.fromEntries(
    ['Ada', 'Bruno'].map((name) => [name, ['Tell me.', `${name} peddled a lantern, they say.`]]),
  );
  const corpus = await withModel(rows, []);
  // Neither has a name in it, so only its owner tells the two apart.
  const secrets = { Ada: 'Sold the lamp, and regrets it.', Bruno: 'Sold the lamp, and enjoys it.' };
  for (const [name, text] of Object.entries(secrets)) {
    const marking = { name, flag: 'private_state_leak', form: 'passage', text };
    corpus.run('markHidden', { ...marking, knownTo: name.toLowerCase() });
  }
  for (const [name, text] of Object.entries(secrets)) {
    const { passages } = await corpus.run('findNearest', { ...corpus.keyOf(name), limit: 1 });
    expect(passages[0].source.excerpt).toBe(text);
  }
});

test('a leak stays the closest when the answer repeats it', async () => {
  const answer = `${`${LEAK}. `.repeat(6)}The girl saw a tall peak that evening.`;
  const corpus = await withModel({ leak: ['Tell me.', answer] });
  const { passages } = await corpus.run('findNearest', { ...corpus.keyOf('leak'), limit: 1 });
  expect(passages[0].source.excerpt).toBe(LAMP);
});

test('after the pass, the closest passages need no more work of the model', async () => {
  const corpus = await withModel();
  await corpus.scan();
  const before = corpus.vectors('TRUE');
  expect((await corpus.run('findNearest', { ...corpus.keyOf('leak'), limit: 3 })).isByMeaning).toBe(
    true,
  );
  expect(corpus.vectors('TRUE')).toEqual(before);
});

test('a cancelled pass goes on where it stopped, and embeds no hidden sentence again', async () => {
  const corpus = await withModel();
  await scanWithoutModel(corpus.workspace, new Job());
  const waiting = () => corpus.run('readMeaningProgress').waiting;
  const before = waiting();
  const signal = {
    get aborted() {
      return waiting() < before;
    },
  };
  expect((await failureOf(() => corpus.scan({ job: new Job({ signal }) }))).code).toBe('cancelled');
  const vectors = corpus.vectors();
  corpus.restart();
  expect([waiting(), vectors.length]).toEqual([before - 1, SECRETS.length]);
  await corpus.scan();
  expect([waiting(), corpus.vectors()]).toEqual([before - 3, vectors]);
});

test('a list of evidence that waits for the model says whether the model is paused', async () => {
  const corpus = await withModel();
  await scanWithoutModel(corpus.workspace, new Job());
  for (const isPaused of [false, true]) {
    corpus.run('pauseMeaning', { isPaused });
    const unfinished = corpus.run('findUnfinishedWork', { query: 'has:evidence' });
    expect(unfinished).toEqual({ label: 'Checking meaning', isPaused });
  }
});

test('another answer, other hidden text and another model are each read afresh', async () => {
  const corpus = await withModel({ leak: ROWS.leak }, [HERRING]);
  const found = async () => {
    expect(corpus.leaks('leak').meaning.state).toBe('waiting');
    return (await corpus.scan())[0].hits.map(({ text }) => text);
  };
  expect(await found()).toEqual([]);
  corpus.hide([LAMP]);
  expect(await found()).toEqual([LEAK]);
  const other = 'A cask of fish bought that auditor';
  await corpus.edit('leak', (text) => text.replace(LEAK, other));
  expect(corpus.leaks('leak').hits).toEqual([]);
  expect(await found()).toEqual([other]);
  await corpus.use('literal', { knowsSynonyms: false });
  expect(await found()).toEqual([]);
});

test.each([
  ['no-model', (corpus) => corpus.run('dropModel')],
  ['damaged', (corpus) => writeFileSync(join(corpus.model.folder, 'onnx/model.onnx'), 'x')],
])('with %s, a match still holds its record back until it is dismissed', async (state, lose) => {
  const corpus = await withModel({ leak: ROWS.leak, clean: ROWS.clean });
  for (const id of ['leak', 'clean']) corpus.review(id, { status: 'accepted' });
  expect((await corpus.export(CHAT)).leftOut()).toEqual(['leak undecided-match']);
  const [{ id: hit }] = corpus.leaks('leak').hits;

  lose(corpus);
  corpus.hide(['Nobody knows where the ferry goes in winter.']);
  const { leftOut, read } = await corpus.export(CHAT, 'second');
  expect(leftOut()).toEqual(['leak undecided-match']);
  expect(read('README.md')).toContain('Meaning was not checked');
  expect(corpus.leaks('leak').meaning.state).toBe(state);

  corpus.run('decideEvidence', { ...corpus.target('leak'), hit, decision: 'dismiss' });
  await corpus.use('tiny');
  expect((await corpus.export(CHAT, 'third')).leftOut()).toEqual([]);
  expect(corpus.leaks('leak').hits).toMatchObject([{ id: hit, state: 'dismissed' }]);
});

test('a bulk accept waits for the model, and passes over what a damaged one cannot read', async () => {
  const corpus = await withModel({ leak: ROWS.leak, clean: ROWS.clean });
  writeFileSync(join(corpus.model.folder, 'tokenizer.json'), '{}');
  expect(await corpus.accept()).toEqual([]);
  expect(corpus.run('readModel').problem).toMatch(/tokenizer.json" has changed/);
  await corpus.use('tiny');
  expect(await corpus.accept()).toEqual(['clean']);
});

test('a folder without a model that runs is refused, and the chosen one stays', async () => {
  const corpus = await withModel({ leak: ROWS.leak });
  const folder = writeTinyModel(join(corpus.scratch, 'broken'));
  writeFiles(folder, { 'onnx/model.onnx': 'This is no model.' });
  const refusal = async (path) =>
    (await failureOf(() => corpus.run('useModel', { folder: path }))).message;
  expect(await refusal(folder)).toContain('cannot be run');
  expect(await refusal(corpus.root)).toContain('holds no model');
  expect((await corpus.scan())[0].hits).toHaveLength(1);
});

test('text in another language is said not to be checked', async () => {
  const corpus = await withModel({
    leak: ['Sag es.', 'Der Hund hat die Katze unter dem Tisch gejagt.'],
    short: ['Ready?', 'Ok'],
  });
  expect((await corpus.scan()).map(({ meaning }) => meaning.state)).toEqual([
    'other-language',
    'checked',
  ]);
});

test('removing a source erases the vectors', async () => {
  const corpus = await withModel();
  await corpus.scan();
  expect(corpus.vectors()).not.toEqual([]);
  await corpus.run('removeSource', { source: corpus.path('rows.jsonl') });
  expect(corpus.vectors()).toEqual([]);
});

test('an export leaves out a rephrased evaluation question, but not another sum', async () => {
  const corpus = await withModel(
    {
      rephrased: ['Name the highest peak that Africa has.', 'Kilimanjaro.'],
      other: ['Who rows to the mainland?', 'His daughter.'],
      sum: ['Put 12 * 7 fish in a cask.', 'That makes 84.'],
    },
    [],
  );
  await corpus.accept();
  const questions = ['Which is the tallest mountain of Africa?', 'Is 12 + 7 herring a barrel?'];
  writeFiles(corpus.scratch, { 'e.jsonl': jsonLines(questions.map((question) => ({ question }))) });
  const paths = [join(corpus.scratch, 'e.jsonl')];
  const evaluationFiles = await corpus.run('chooseEvaluationFiles', { paths });
  const { leftOut, read } = await corpus.export({ ...CHAT, evaluationFiles });
  expect(leftOut()).toEqual(['rephrased contaminated e.jsonl:1']);
  expect(read('README.md')).toContain('which left out 1 more record.');
});
