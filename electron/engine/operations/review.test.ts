import { describe, expect, test } from 'vitest';
import { STATUSES } from '#shared/review.ts';
import { Corpus, failureOf } from '../testing/corpus.ts';
import {
  ACCEPTED,
  answer,
  capture,
  changed,
  declaring,
  jsonLines,
  PACKET_PATH,
  PROMPT,
  packet,
  pretty,
} from '../testing/fixtures.ts';

const A = 'experiments/a.json';
const withCapture = (changes, answerChanges) =>
  Corpus.imported({ [A]: capture('a', changes, answerChanges) });
const setting = (changes) => (text) => pretty(changed(JSON.parse(text), changes));

describe('verdicts', () => {
  test.each(STATUSES)("%s is written into the record's own fields", async (status) => {
    const corpus = await withCapture({ '/review_status': 'superseded' });
    corpus.review('a', { status, addNote: '=1+1 "漏洩"', addLabels: ['flat', 'flat'] });
    expect(corpus.value('a')).toEqual(
      capture('a', {
        '/review_status': status,
        '/coordinator_review/reviewer': 'reviewer-a',
        '/coordinator_review/accepted_for_training': status.startsWith('accepted'),
        '/coordinator_review/review_notes': ['=1+1 "漏洩"'],
        '/coordinator_review/failure_labels': ['flat'],
      }),
    );
  });

  test.each([
    ['an error', { '/isolation/fork_context': true }, {}, 'was not isolated'],
    ['a flag', { '/leakage_audit/author_only_leak': true }, {}, 'Author only'],
    ['a marker', {}, { '/spoken_text': 'plasticity' }, 'backstage term'],
    ['raw text that is not JSON', { '/raw_output': 'Sure!' }, {}, 'not JSON'],
    [
      'no review block',
      { '/coordinator_review': undefined, '/leakage_audit': null },
      {},
      'leakage_audit',
    ],
  ])(
    '%s blocks accepting, with the reason, and never rejecting',
    async (_name, changes, answerChanges, reason) => {
      const corpus = await withCapture(changes, answerChanges);
      for (const status of ['accepted', 'accepted_as_draft']) {
        expect((await failureOf(() => corpus.review('a', { status }))).details.join()).toContain(
          reason,
        );
      }
      expect(corpus.record('a').revision).toBe(1);
      corpus.review('a', { status: 'rejected', flag: ['raw_state_soup'], addNote: 'No.' });
      expect(corpus.record('a').review).toMatchObject({
        status: 'rejected',
        notes: [{ text: 'No.' }],
      });
    },
  );

  test('a record that arrived accepted with an error cannot be accepted again', async () => {
    const corpus = await withCapture({ ...ACCEPTED, '/isolation/fork_context': true });
    expect((await failureOf(() => corpus.review('a', { status: 'accepted' }))).code).toBe(
      'refused',
    );
  });

  test('a flag withdraws acceptance, and clearing it allows accepting again', async () => {
    const corpus = await withCapture(ACCEPTED);
    corpus.review('a', { flag: ['private_state_leak'] });
    expect(corpus.record('a')).toMatchObject({ status: 'draft', flags: 1, errors: 0 });
    corpus.review('a', { clear: ['private_state_leak'], status: 'accepted' });
    expect(corpus.record('a').eligibility.tier).toBe('gold');
  });

  test('a note alone gives no verdict, and leaves the reviewer as it was', async () => {
    const corpus = await withCapture(ACCEPTED);
    corpus.review('a', { addNote: 'Hm.' });
    expect(corpus.record('a')).toMatchObject({ audit: 'arrived', reviewer: 'upstream' });
  });

  test('confirming a status counts as an audit, even when the text stays the same', async () => {
    const corpus = await withCapture({ ...ACCEPTED, '/coordinator_review/reviewer': 'reviewer-a' });
    corpus.review('a', { status: 'accepted' });
    corpus.review('a', { status: 'accepted' });
    expect(corpus.record('a')).toMatchObject({ audit: 'here', unwritten: false, revision: 2 });
  });

  test('what stood in place of a review block is kept as a note', async () => {
    const corpus = await withCapture({
      '/coordinator_review': 'looks fine',
      '/leakage_audit': [1],
    });
    corpus.review('a', { status: 'rejected', flag: ['raw_state_soup'] });
    expect(corpus.record('a').review.notes.map(({ text }) => text)).toEqual(['[1]', 'looks fine']);
  });

  test('a write from an old revision is refused', async () => {
    const corpus = await withCapture();
    const old = corpus.target('a');
    corpus.review('a', { status: 'rejected' }, { author: 'reviewer-b' });
    const failure = await failureOf(() =>
      corpus.run('review', { ...old, change: { status: 'accepted' } }),
    );
    expect(failure).toMatchObject({
      code: 'stale',
      message: expect.stringContaining('reviewer-b'),
    });
  });
});

describe('what a verdict binds to', () => {
  const otherPrompt = { [PACKET_PATH]: packet({ '/packet_prompt_text': `${PROMPT} Be brief.` }) };

  async function acceptedAndWritten() {
    const corpus = await withCapture();
    corpus.review('a', { status: 'accepted' });
    await corpus.writeBack();
    return corpus;
  }

  test('review fields and layout are no part of it', async () => {
    const corpus = await acceptedAndWritten();
    corpus.review('a', { addNote: 'Agreed.' }, { author: 'reviewer-b' });
    await corpus.writeBack();
    corpus.write({ [A]: JSON.stringify(corpus.value('a')) });
    await corpus.import();
    expect(corpus.record('a')).toMatchObject({ audit: 'here', eligibility: { tier: 'gold' } });
  });

  test.each([
    ['answer', (corpus) => ({ [A]: corpus.read(A).replaceAll('rocks', 'reef') })],
    ['prompt', () => otherPrompt],
  ])('a changed %s makes it stale, until the next verdict', async (_name, change) => {
    const corpus = await acceptedAndWritten();
    corpus.write(change(corpus));
    await corpus.import();
    expect(corpus.record('a')).toMatchObject({ audit: 'stale', eligibility: { tier: 'none' } });
    corpus.review('a', { status: 'accepted' });
    expect(corpus.record('a').eligibility.tier).toBe('gold');
  });

  test('a status that came with the file goes stale when the prompt is edited, and recovers on undo', async () => {
    const corpus = await withCapture(ACCEPTED);
    await corpus.edit('packet-1', (text) => text.replace('Answer in JSON', 'Reply in JSON'));
    expect(corpus.record('a').audit).toBe('stale');
    corpus.run('undo');
    expect(corpus.record('a').audit).toBe('arrived');
  });
});

describe('a status that came with the file', () => {
  const reworded = { '/spoken_text': 'Reef.' };

  test.each([
    ['its answer changes', { [A]: capture('a', ACCEPTED, reworded) }],
    ['its prompt changes', { [PACKET_PATH]: packet({ '/packet_prompt_text': `${PROMPT}!` }) }],
  ])('is stale once %s, until the file brings a new verdict', async (_name, files) => {
    const corpus = await withCapture(ACCEPTED);
    const auditAfter = async (written) => {
      corpus.write(written);
      await corpus.import();
      return corpus.record('a').audit;
    };
    expect(await auditAfter(files)).toBe('stale');
    expect(await auditAfter({ [A]: `${corpus.read(A)}\n` })).toBe('stale');
    expect(await auditAfter({ [A]: corpus.read(A).replace('upstream', 'second') })).toBe('arrived');
  });

  test('does not become gold by clearing its flag', async () => {
    const corpus = await withCapture({ ...ACCEPTED, '/leakage_audit/raw_state_soup': true });
    corpus.review('a', { clear: ['raw_state_soup'] });
    expect(corpus.record('a')).toMatchObject({ audit: 'stale', eligibility: { tier: 'none' } });
  });
});

describe('the editor passes the same gate', () => {
  test.each([
    ['editing raw output', {}, (text) => text.replaceAll('rocks', 'reef'), 'never edited'],
    [
      'dropping the exact text',
      { '/raw_output_exact': '{}' },
      setting({ '/raw_output_exact': undefined }),
      'never edited',
    ],
    [
      'an undeclared edit',
      {},
      setting({ '/parsed_output/spoken_text': 'Reef.' }),
      'needs a declared intervention',
    ],
    [
      'hiding a declared edit',
      { '/parsed_output/spoken_text': 'Reef.', ...declaring('prose_edit') },
      setting(declaring('none')),
      'must stay declared',
    ],
    [
      'accepting a flagged record',
      { '/leakage_audit/raw_state_soup': true },
      setting(ACCEPTED),
      'Raw state',
    ],
    [
      'flagging an accepted record',
      ACCEPTED,
      setting({ '/leakage_audit/raw_state_soup': true }),
      'Raw state',
    ],
    ['broken syntax', {}, (text) => text.slice(0, -5), 'cut short'],
    [
      'escaping as another kind',
      {},
      () => '{"schema_version":"ghostlight.note.v0"}',
      'no longer a capture',
    ],
    [
      "taking another record's id",
      {},
      setting({ '/capture_id': 'packet-1' }),
      'already has the id',
    ],
  ])('%s is refused', async (_name, changes, edit, reason) => {
    const corpus = await withCapture(changes);
    const { message, details } = await failureOf(() => corpus.edit('a', edit));
    expect([message, ...details].join(' ')).toContain(reason);
    expect(corpus.record('a').revision).toBe(1);
  });

  test('a declared repair is saved, and a status typed in is a verdict', async () => {
    const corpus = await withCapture();
    await corpus.edit(
      'a',
      setting({
        '/parsed_output/unresolved_hooks': [],
        ...declaring('schema_repair'),
        ...ACCEPTED,
      }),
    );
    expect(corpus.record('a')).toMatchObject({
      audit: 'here',
      errors: 0,
      eligibility: { tier: 'draft' },
    });
  });

  test('an accepted record can be repaired one error at a time', async () => {
    const corpus = await withCapture({
      ...ACCEPTED,
      '/isolation/fork_context': 'false',
      '/canon_status': 'Single_history',
    });
    corpus.run('applyFix', { ...corpus.target('a'), finding: 0 });
    expect(corpus.record('a').errors).toBe(1);
  });

  test('repairing broken syntax is no way to edit the raw output', async () => {
    const corpus = await Corpus.imported({
      [A]: pretty(capture('a')).replace('"draft",', '"draft",,'),
    });
    const mend = (text) => text.replace(',,', ',');
    expect(
      (await failureOf(() => corpus.edit('a', (text) => mend(text).replaceAll('rocks', 'reef'))))
        .code,
    ).toBe('refused');
    await corpus.edit('a', mend);
    expect(corpus.record('a').kind).toBe('responder-output');
  });

  test('a ref to a file that is not imported yet is checked, and imported on saving', async () => {
    const corpus = await withCapture(ACCEPTED);
    corpus.write({ 'examples/second.json': packet({ '/packet_id': 'second' }) });
    const edit = setting({ '/packet_ref': 'examples/second.json' });
    expect(
      await corpus.run('checkSource', { ...corpus.keyOf('a'), text: edit(corpus.read(A)) }),
    ).toEqual([]);
    await corpus.edit('a', edit);
    expect(corpus.ids('kind:responder-packet')).toEqual(['packet-1', 'second']);
  });

  test('a row is edited on several lines and stored on one, with its numbers as they were spelt', async () => {
    const row = jsonLines([
      capture('a', {}, { '/state_update_candidates': [{ value: 'x', n: 111 }] }),
    ]).replaceAll('111', '1.50');
    const corpus = await Corpus.imported({ 'experiments/r.jsonl': row });
    expect(corpus.run('readSource', corpus.keyOf('a')).text).toContain('\n  "capture_id": "a",');
    await corpus.edit('a', (text) => text.replace('test-model', 'other'));
    expect(`${corpus.record('a').text}\n`).toBe(row.replace('test-model', 'other'));
  });

  test('mixed line endings survive an edit', async () => {
    const text = pretty(capture('a')).replace(/\n(?= {2}")/g, '\r\n');
    const corpus = await Corpus.imported({ [A]: text });
    await corpus.edit('a', (shown) => shown.replace('test-model', 'other'));
    expect(corpus.record('a').text).toBe(text.replace('test-model', 'other'));
  });

  test('unsaved text survives a restart and a refusal, and can be carried over a later change', async () => {
    const corpus = await withCapture();
    const draft = { ...corpus.target('a'), text: corpus.read(A).replace('test-model', 'other') };
    corpus.run('keepSourceDraft', draft);
    corpus.review('a', { status: 'rejected' });
    expect((await failureOf(() => corpus.run('saveSource', draft))).code).toBe('stale');
    corpus.restart();
    expect(corpus.run('readSource', corpus.keyOf('a')).draft.text).toBe(draft.text);
    await corpus.run('saveSource', { key: draft.key, ...corpus.run('rebaseSource', draft) });
    expect(corpus.value('a')).toMatchObject({
      review_status: 'rejected',
      isolation: { worker_model_family: 'other' },
    });
    expect(corpus.record('a').hasSourceDraft).toBe(false);
  });
});

describe('history', () => {
  test('undo and redo append, bring the verdict with them, and survive a restart', async () => {
    const corpus = await withCapture(ACCEPTED);
    corpus.review('a', { status: 'accepted' });
    corpus.review('a', { status: 'rejected' });
    const states = ['undo', 'undo', 'redo', 'redo'].map((direction) => {
      corpus.restart();
      corpus.run(direction);
      const { status, audit, revision } = corpus.record('a');
      return `${revision} ${status} ${audit}`;
    });
    expect(states).toEqual([
      '4 accepted here',
      '5 accepted arrived',
      '6 accepted here',
      '7 rejected here',
    ]);
    expect((await failureOf(() => corpus.run('redo'))).message).toBe('There is nothing to redo.');
  });

  test("undo never takes back someone else's later change", async () => {
    const corpus = await withCapture();
    corpus.review('a', { status: 'accepted' });
    corpus.review('a', { status: 'rejected' }, { author: 'reviewer-b' });
    corpus.run('undo');
    expect([corpus.record('a').status, corpus.ids('by:reviewer-a')]).toEqual(['rejected', []]);
  });

  test('restoring passes the gate', async () => {
    const corpus = await withCapture({ ...ACCEPTED, '/isolation/fork_context': true });
    corpus.review('a', { status: 'rejected' });
    corpus.review('a', { status: 'superseded' });
    expect(
      (await failureOf(() => corpus.run('restoreRevision', { ...corpus.target('a'), restore: 1 })))
        .code,
    ).toBe('refused');
    corpus.run('restoreRevision', { ...corpus.target('a'), restore: 2 });
    expect(corpus.record('a')).toMatchObject({ status: 'rejected', audit: 'here' });
    expect(corpus.reasons('a')).toEqual([
      'Imported',
      'Rejected',
      'Superseded',
      'Restored revision 2',
    ]);
  });
});

test('declaring that the raw text was tidied does not let the parsed output be rewritten', async () => {
  const corpus = await Corpus.holding([
    capture('a', { '/raw_output_exact': JSON.stringify(answer({ '/spoken_text': 'Hold of.' })) }),
  ]);
  const finding = corpus
    .record('a')
    .findings.findIndex(({ rule }) => rule === 'undeclared-intervention');
  corpus.run('applyFix', { ...corpus.target('a'), finding });
  const rewrite = (text) => text.replace('"spoken_text": "Hold off', '"spoken_text": "Keep off');
  expect((await failureOf(() => corpus.edit('a', rewrite))).details.join()).toContain(
    'needs a declared intervention',
  );
});

test('several notes in one change are each kept, in a file with review fields and without', async () => {
  const corpus = await Corpus.imported({
    'experiments/a.json': capture('a'),
    'chat.jsonl': '{"id":"row","prompt":"Why?","completion":"Because."}\n',
  });
  for (const id of ['a', 'row']) {
    expect(corpus.review(id, { addNote: ['One', 'Two'] }).summary).toBe('Added 2 notes');
    expect(corpus.record(id).review.notes.map(({ text }) => text)).toEqual(['One', 'Two']);
  }
});
