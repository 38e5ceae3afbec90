import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { appendFileSync, copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Counselor, PHRASE } from '../families/ghost/testing/counselor.ts';
import { Job } from '../job.ts';
import { verifyPath } from '../operations/verify.ts';
import { readTrust } from '../signing/trust.ts';
import { failureOf } from '../testing/corpus.ts';
import { accepted, jsonLines, PACKET_PATH, packet } from '../testing/fixtures.ts';

const TRAIN = 'data/train.jsonl';

async function exported(isSigned, ids = ['a', 'b', 'c', 'd']) {
  const corpus = await Counselor.imported({
    'experiments/r.jsonl': jsonLines(ids.map((id) => accepted(id))),
  });
  const signing = isSigned
    ? { signer: 'lead', passphrase: PHRASE, fingerprint: (await corpus.addKey('lead')).fingerprint }
    : undefined;
  const result = await corpus.export({}, 'out', signing);
  const verify = async (files, workspace) =>
    (await verifyPath(workspace, { path: result.folder, ...files }, { job: new Job() }))[0];
  return { ...result, corpus, signing, verify, at: (path) => join(result.folder, path) };
}

test("a signed export passes here and with its card's own command, and needs a trusted key", async () => {
  const { corpus, folder, read, at, verify } = await exported(true);
  copyFileSync(readTrust().signersFile, at('allowed_signers'));
  const command = read('README.md').match(/^ {4}(ssh-keygen.*)$/m)[1];
  expect(spawnSync('sh', ['-c', command], { cwd: folder }).status).toBe(0);
  expect(await verify()).toMatchObject({
    ok: true,
    state: 'trusted',
    signer: 'lead',
    problems: [],
  });

  corpus.write({ nobody: '' });
  expect(await verify({ signers: corpus.path('nobody') })).toMatchObject({
    ok: false,
    state: 'unknown-signer',
  });
});

test.each([
  [TRAIN, (path) => appendFileSync(path, ' '), `${TRAIN} has changed`],
  ['README.md', (path) => appendFileSync(path, ' '), 'README.md has changed'],
  ['excluded.jsonl', rmSync, 'excluded.jsonl is missing'],
  ['data/test.jsonl', (path) => writeFileSync(path, '{}'), 'not part of the export'],
  ['manifest.json', (path) => writeFileSync(path, '{'), 'damaged'],
  ['data/.git-train.jsonl', (path) => writeFileSync(path, '{}'), 'not part of the export'],
  ['manifest.json', rmSync, 'missing'],
])('tampering with %s is named, signed or not', async (path, tamper, problem) => {
  for (const isSigned of [false, true]) {
    const { at, verify } = await exported(isSigned);
    expect((await verify()).ok).toBe(true);
    tamper(at(path));
    const { ok, problems } = await verify();
    expect([ok, problems.join()]).toEqual([false, expect.stringContaining(problem)]);
  }
});

test('a manifest that is rewritten to fit, or has lost its signature, fails', async () => {
  const { at, read, verify } = await exported(true);
  const manifest = read('manifest.json').replace(hash('sha256', read(TRAIN)), hash('sha256', '{}'));
  writeFileSync(at(TRAIN), '{}');
  writeFileSync(at('manifest.json'), manifest);
  expect(await verify()).toMatchObject({ ok: false, state: 'invalid' });
  rmSync(at('manifest.json.sig'));
  expect((await verify()).problems).toEqual([
    expect.stringContaining('manifest.json.sig is missing'),
  ]);
});

test('a wrong passphrase exports nothing', async () => {
  const { corpus, signing } = await exported(true);
  const failure = await failureOf(() =>
    corpus.export({}, 'other', { ...signing, passphrase: 'no' }),
  );
  expect([failure.message, corpus.run('listExports').length]).toEqual([
    expect.stringContaining('passphrase'),
    1,
  ]);
});

test('with a workspace, rows whose record has since changed are named', async () => {
  const { corpus, verify } = await exported(false);
  corpus.write({
    'experiments/r.jsonl': jsonLines([accepted('a'), accepted('b', { '/x': 1 }), accepted('d')]),
  });
  await corpus.import();
  corpus.review('a', { status: 'rejected' });
  expect((await verify({}, corpus.workspace)).rows).toEqual({
    unknown: 0,
    outdated: [
      { id: 'a', change: 'rejected' },
      { id: 'b', change: 'changed' },
      { id: 'c', change: 'missing' },
    ],
  });
});

test('so are rows that a change to another record has made unfit', async () => {
  const { corpus, verify } = await exported(false);
  corpus.write({ [PACKET_PATH]: packet({ '/review_status': 'rejected' }) });
  await corpus.import();
  const { outdated } = (await verify({}, corpus.workspace)).rows;
  expect(outdated).toEqual(
    ['a', 'b', 'c', 'd'].map((id) => ({
      id,
      change: 'unfit',
      because: expect.stringContaining('its packet'),
    })),
  );
});

test.each([
  ['indented', (text) => JSON.stringify(JSON.parse(text), null, 4)],
  ['on one line', (text) => JSON.stringify(JSON.parse(text))],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with one row spaced out', (text) => text.replace('{"id":"a"', '{ "id": "a"')],
  ['with one row on two lines', (text) => text.replace('{"id":"a",', '{"id":"a",\n')],
])('an unsigned manifest that was saved again %s still names its rows', async (_, layOut) => {
  const { corpus, at, read, verify } = await exported(false);
  writeFileSync(at('manifest.json'), layOut(read('manifest.json')));
  for (const id of ['a', 'd']) corpus.review(id, { status: 'rejected' });
  const { ok, rows } = await verify({}, corpus.workspace);
  expect([ok, rows.outdated.map(({ id }) => id).sort()]).toEqual([true, ['a', 'd']]);
  expect((await corpus.export()).rows()).toHaveLength(2);
});

test.each([
  ['lacks its hash', (text) => text.replace('{"id":"b","sha256"', '{"id":"b","other"')],
  ['lacks its comma', (text) => text.replace('},\n    {"id":"b"', '}\n    {"id":"b"')],
  ['is cut short', (text) => text.slice(0, text.indexOf('{"id":"c"') + 20)],
])('a manifest in which a row %s is damaged', async (_, damage) => {
  const { at, read, verify } = await exported(false);
  writeFileSync(at('manifest.json'), damage(read('manifest.json')));
  expect(await verify()).toMatchObject({ ok: false, problems: [expect.stringMatching('damaged')] });
});

test('a signed manifest of several megabytes is read to its last row', async () => {
  const ids = Array.from({ length: 1500 }, (_, index) => `${index}\u2028${'é'.repeat(700)}`);
  const { corpus, read, verify } = await exported(true, ids);
  expect(Buffer.byteLength(read('manifest.json'))).toBeGreaterThan(2_000_000);
  const { id } = JSON.parse(read('manifest.json')).records.at(-1);
  corpus.review(id, { status: 'rejected' });
  expect(await verify({}, corpus.workspace)).toMatchObject({
    state: 'trusted',
    rows: { unknown: 0, outdated: [{ id, change: 'rejected' }] },
  });

  await corpus.export({}, 'later');
  expect(await corpus.run('compareExports', { before: 1, after: 2 })).toMatchObject({
    unchanged: 1499,
    groups: [{ code: 'removed', count: 1 }],
  });
});

test('naming its manifest verifies the export', async () => {
  const { at, verify } = await exported(true);
  expect(await verify({ path: at('manifest.json') })).toMatchObject({ ok: true, signer: 'lead' });
});

test('a signed export is replaced only by a signed one', async () => {
  const { corpus, signing, verify } = await exported(true);
  expect(await failureOf(() => corpus.export({ query: 'id:a' }))).toMatchObject({
    code: 'refused',
    message: expect.stringContaining('holds a signed export'),
  });
  expect((await verify()).state).toBe('trusted');
  expect((await corpus.export({ query: 'id:a' }, 'out', signing)).rows()).toHaveLength(1);
});
