import { hash } from 'node:crypto';
import fs, { cpSync, existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { generateKey, readKeyFile } from '../../../signing/private-key.ts';
import { signMessage } from '../../../signing/sshsig.ts';
import { failureOf, runOnce } from '../../../testing/corpus.ts';
import { writeFiles } from '../../../testing/folders.ts';
import {
  Counselor,
  charter,
  creation,
  manifest,
  NOTES,
  PATHS,
  PHRASE,
} from '../testing/counselor.ts';

const { charter: CHARTER, creation: CREATION, manifest: MANIFEST, held: HELD } = PATHS;
const pair = (stem) => [`${stem}.statement.json`, `${stem}.statement.json.sig`];
const [FIRST, SECOND, THIRD] = ['', '.amendment-1', '.amendment-2'].map((end) =>
  pair(CREATION + end),
);

/** A stranger has the files, and no workspace. */
const asStranger = async (path) => (await runOnce('verifyPath', { path }))[0];
const verify = (counselor) => asStranger(counselor.path(CREATION));
const remove = (counselor, paths) => paths.map((path) => rmSync(counselor.path(path)));

async function signed(...rungs) {
  const counselor = await Counselor.imported();
  await counselor.sign(MANIFEST);
  await counselor.sign();
  for (const to of rungs) {
    counselor.decide({ type: 'rung', to });
    await counselor.writeBack();
    await counselor.sign();
  }
  return counselor;
}

/** Gives what `counselor`, `health` and `verify` say of the creation record. */
async function statesOf(counselor) {
  const { counselors } = await counselor.run('readHealth');
  const [verified] = await counselor.run('verifyPath', { path: counselor.path(CREATION) });
  const all = [
    (await counselor.view()).signatures.creation,
    counselors[0].signatures.creation,
    verified,
  ];
  return [...new Set(all.map(({ state }) => state))];
}

async function otherKey(counselor, signer) {
  const path = join(
    writeFiles(counselor.scratch, { other: generateKey(PHRASE, '', 1).text }),
    'other',
  );
  const { fingerprint } = await counselor.run('addKey', { signer, path });
  return { path, signing: { signer, fingerprint, passphrase: PHRASE } };
}

test('a decision is signed as an amendment, and the creation signature stays', async () => {
  const counselor = await signed();
  const beginning = FIRST.map(counselor.read);
  counselor.decide({ type: 'rung', to: 1 });
  expect(await statesOf(counselor)).toEqual(['changed']);
  expect((await failureOf(() => counselor.sign())).details).toEqual([
    expect.stringContaining('has edits in Winnow'),
  ]);
  await counselor.writeBack();
  expect(await statesOf(counselor)).toEqual(['changed']);
  expect(await counselor.sign()).toEqual(SECOND);
  expect([await statesOf(counselor), FIRST.map(counselor.read)]).toEqual([['trusted'], beginning]);
  expect(JSON.parse(counselor.read(SECOND[0]))).toMatchObject({
    previous: hash('sha256', beginning[0]),
    decisions: [{ decision: expect.stringContaining('from 0 to 1'), reason: 'Because.' }],
    files: { charter: { sha256: hash('sha256', counselor.read(CHARTER)) } },
  });

  expect(await counselor.sign()).toEqual(SECOND);
  await counselor.change(CHARTER, { '/lens': 'Sounds twice.' });
  await counselor.writeBack();
  expect(await counselor.sign()).toEqual(THIRD);
  expect(
    (await verify(counselor)).chain.map(({ changed, decisions }) => [changed, decisions.length]),
  ).toEqual([
    [[], 0],
    [[CHARTER], 1],
    [[CHARTER], 0],
  ]);
  expect((await counselor.import()).added).toBe(0);
});

test('a higher rung is not signed without its decision', async () => {
  const counselor = await signed();
  counselor.write({ [CHARTER]: charter({ '/authorityRung': 1 }) });
  const { checklist } = await runOnce('reviewSigning', {
    record: { path: counselor.path(CREATION) },
  });
  expect(checklist.flatMap(({ obstacles }) => obstacles)).toEqual([
    expect.stringContaining('no decision'),
  ]);
});

describe('nothing is called valid beside', () => {
  test('a changed held file, while one that is gone is remarked on', async () => {
    const counselor = await signed();
    const folder = counselor.path('bundle');
    await counselor.run('exportBundle', { record: counselor.target(CREATION).key, folder });
    counselor.write({ [HELD]: 'Steer before you sound.\n' });
    expect(await runOnce('verifyPath', { path: folder })).toMatchObject([
      { ok: true },
      { ok: true },
    ]);
    expect(await statesOf(counselor)).toEqual(['changed']);
    expect(await asStranger(counselor.path(MANIFEST))).toMatchObject({
      state: 'changed',
      problems: [expect.stringContaining(HELD)],
    });
    remove(counselor, [HELD]);
    expect(await verify(counselor)).toMatchObject({
      ok: true,
      remarks: [expect.stringContaining('not checked')],
    });
  });

  test.each([
    [CREATION, { '/rationale': 'Other.' }, 'trusted'],
    [MANIFEST, { '/subject': 'Other' }, 'changed'],
  ])('an unwritten edit of %s', async (path, changes, ofManifest) => {
    const counselor = await signed();
    await counselor.change(path, changes);
    const folder = join(counselor.scratch, 'bundle');
    const bundle = await counselor.run('exportBundle', {
      record: counselor.target(CREATION).key,
      folder,
    });
    const { manifest } = (await counselor.view()).signatures;
    expect([await statesOf(counselor), manifest.state, bundle.hasChangedSince]).toEqual([
      ['changed'],
      ofManifest,
      true,
    ]);
  });

  test('a changed creation record that has a sound copy, in a bundle or elsewhere', async () => {
    const counselor = await signed();
    const folder = counselor.path('bundles/one');
    await counselor.run('exportBundle', { record: counselor.target(CREATION).key, folder });
    // Earlier versions filed a bundle under the root around it.
    await counselor.import('.', { root: counselor.root });
    await counselor.reimport({ [CHARTER]: charter({ '/lens': 'Sounds twice.' }) });
    await counselor.sign();
    const { counselors } = await counselor.run('readHealth');
    expect(counselors.map(({ signatures }) => signatures.creation.state)).toEqual([
      'trusted',
      'trusted',
    ]);
    await counselor.import('.', { root: counselor.root });
    expect((await counselor.view()).signatures.creation.state).toBe('trusted');
    expect(await counselor.run('verifyPath', { path: folder })).toMatchObject([
      { ok: true },
      { ok: true },
    ]);

    cpSync(counselor.path('pilot'), counselor.path('backup'), { recursive: true });
    await counselor.reimport({ [CREATION]: creation({ '/rationale': 'Other.' }) });
    const shownFor = async (id) => {
      const view = await counselor.run('readCounselor', counselor.keyOf(id));
      return [view.creation.path, view.signatures.creation.state];
    };
    expect(await shownFor(CHARTER)).toEqual([CREATION, 'changed']);
    expect(await shownFor(CREATION)).toEqual([CREATION, 'changed']);
    expect(await shownFor('backup/creation.json')).toEqual(['backup/creation.json', 'trusted']);
  });

  test('a held file above the manifest, with or without a workspace', async () => {
    const counselor = await Counselor.imported({
      [MANIFEST]: manifest({ '/sources/0/location': '../library/notes.txt' }),
      'library/notes.txt': NOTES,
    });
    const path = counselor.path(MANIFEST);
    await counselor.sign(MANIFEST);
    expect(await counselor.run('verifyPath', { path })).toMatchObject([{ ok: true, remarks: [] }]);
    expect((await asStranger(path)).problems).toEqual([
      expect.stringContaining('outside the root'),
    ]);
    await counselor.sign();
    expect(await asStranger(path)).toMatchObject({ ok: true, remarks: [] });
    counselor.write({ 'library/notes.txt': 'Other.' });
    expect((await asStranger(path)).problems).toEqual([expect.stringContaining('not the one')]);
  });

  test('a held file that has become a link to outside the root', async () => {
    const counselor = await Counselor.imported();
    await counselor.sign(MANIFEST);
    remove(counselor, [HELD]);
    symlinkSync(
      join(writeFiles(counselor.scratch, { other: 'Other.' }), 'other'),
      counselor.path(HELD),
    );
    expect((await asStranger(counselor.path(MANIFEST))).problems).toEqual([
      expect.stringContaining('outside the root'),
    ]);
  });

  test('a text in the workspace that is older than the signed one', async () => {
    const counselor = await signed();
    const before = counselor.read(CHARTER);
    await counselor.reimport({ [CHARTER]: charter({ '/lens': 'Never signed.' }) });
    counselor.write({ [CHARTER]: before });
    expect((await counselor.view()).signatures.creation.state).toBe('changed');
  });
});

describe('a chain', () => {
  test('fails with a link that is removed, out of order or foreign, and is not signed over', async () => {
    const foreign = await signed(2);
    const counselor = await signed(1, 2);
    const copy = (to, from, source = counselor) => ({
      [to[0]]: source.read(from[0]),
      [to[1]]: source.read(from[1]),
    });
    const whole = { ...copy(FIRST, FIRST), ...copy(SECOND, SECOND), ...copy(THIRD, THIRD) };
    for (const [damage, cause] of [
      [() => remove(counselor, FIRST), /^Creation signature: .* is missing/],
      [() => remove(counselor, SECOND), /^Amendment 1: .* is missing/],
      [() => remove(counselor, [THIRD[0]]), /^Amendment 2: .* is missing/],
      [
        () => counselor.write({ ...copy(SECOND, THIRD), ...copy(THIRD, SECOND) }),
        /^Amendment 1: It does not follow/,
      ],
      [() => counselor.write(copy(THIRD, SECOND, foreign)), /^Amendment 2: It does not follow/],
      [() => counselor.write(copy(FIRST, THIRD)), /is not a ghost-creation-v1/],
    ]) {
      damage();
      expect(await verify(counselor)).toMatchObject({
        state: 'invalid',
        problems: [expect.stringMatching(cause)],
      });
      expect((await failureOf(() => counselor.sign())).details).toEqual([
        expect.stringContaining('start over'),
      ]);
      counselor.write(whole);
    }
    expect((await verify(counselor)).state).toBe('trusted');
  });

  test('that has lost its last link reads as changed, and in its workspace even after a rollback', async () => {
    const counselor = await signed(1);
    const before = counselor.read(CHARTER);
    await counselor.reimport({ [CHARTER]: before.replace('how deep', 'how wide') });
    await counselor.sign();
    remove(counselor, THIRD);
    expect((await verify(counselor)).state).toBe('changed');
    await counselor.reimport({ [CHARTER]: before });
    expect(await statesOf(counselor)).toEqual(['changed']);
    await counselor.sign();
    expect(await statesOf(counselor)).toEqual(['trusted']);
  });

  test('takes no link from another signer, even a trusted one who has made themselves the operator', async () => {
    const counselor = await signed(1);
    const { path, signing } = await otherKey(counselor, 'mate');
    await counselor.reimport({ [CREATION]: creation({ '/operator': 'mate' }) });
    expect((await failureOf(() => counselor.sign(CREATION, { signing }))).details[0]).toContain(
      'another operator',
    );
    const statement = { ...JSON.parse(counselor.read(SECOND[0])), signer: 'mate' };
    statement.files.creation.sha256 = hash('sha256', counselor.read(CREATION));
    const text = JSON.stringify(statement);
    const signature = signMessage(
      Buffer.from(text),
      statement.type,
      readKeyFile(path).unlock(PHRASE),
    );
    counselor.write({ [SECOND[0]]: text, [SECOND[1]]: signature });
    expect((await verify(counselor)).problems[0]).toContain('but the operator is "op"');
  });

  test("takes the operator's new key, is as trusted as its weakest link, and starts over after a revocation", async () => {
    const counselor = await signed(1);
    const { fingerprint, publicKey } = await verify(counselor);
    const { signing } = await otherKey(counselor, 'op');
    expect(await counselor.sign(CREATION, { signing })).toEqual(THIRD);
    expect((await verify(counselor)).state).toBe('trusted');
    await counselor.run('distrustSigner', { signer: 'op', fingerprint });
    expect(await verify(counselor)).toMatchObject({ state: 'unknown-signer', fingerprint });
    await counselor.run('revokeKey', { publicKey });
    expect((await verify(counselor)).state).toBe('revoked');

    const replaced = counselor.read(SECOND[0]);
    expect(await counselor.sign(CREATION, { signing, startsOver: true })).toEqual(FIRST);
    expect([await statesOf(counselor), existsSync(counselor.path(SECOND[0]))]).toEqual([
      ['trusted'],
      false,
    ]);
    expect(counselor.read(`pilot/.signed/${hash('sha256', replaced)}`)).toBe(replaced);
    const { chain } = await verify(counselor);
    expect(chain).toMatchObject([
      { decisions: [{ decision: expect.stringContaining('from 0 to 1') }] },
    ]);
    expect(await counselor.sign(CREATION, { signing })).toEqual(FIRST);
  });

  test('follows a counselor that has moved, with a warning, and not a copy of it', async () => {
    const counselor = await signed(1);
    const moved = (text) => text.replaceAll('pilot/', 'mate/');
    cpSync(counselor.path('pilot'), counselor.path('mate'), { recursive: true });
    for (const path of [CHARTER, CREATION, MANIFEST, PATHS.reliance, PATHS.calibration])
      counselor.write({ [moved(path)]: moved(counselor.read(path)) });
    const record = { path: counselor.path(moved(CREATION)) };
    const { checklist } = await counselor.run('reviewSigning', { record });
    expect(checklist.flatMap(({ obstacles }) => obstacles)).toEqual([
      expect.stringContaining(`those of ${CREATION}, which is still there`),
    ]);

    rmSync(counselor.path('pilot'), { recursive: true });
    await counselor.import();
    await counselor.sign(moved(MANIFEST));
    const failure = await failureOf(() => counselor.sign(moved(CREATION), { acknowledged: [] }));
    expect(JSON.stringify(failure)).toContain('the same counselor, moved');
    expect(await counselor.sign(moved(CREATION))).toEqual(THIRD.map(moved));
    expect((await asStranger(record.path)).state).toBe('trusted');
  });
});

/** Calls `before` ahead of each call that makes, replaces or deletes a statement, a signature or the journal. */
function atEachStep(before) {
  const watch = (owner, name) => {
    const original = owner[name];
    return vi.spyOn(owner, name).mockImplementation((...args) => {
      if (args.some((each) => /\.(statement\.json(\.sig)?|unfinished)$/.test(String(each))))
        before();
      return original(...args);
    });
  };
  const spies = [watch(fs, 'rmSync'), watch(fs.promises, 'rename'), watch(fs.promises, 'link')];
  const stop = () => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  };
  syncBuiltinESMExports();
  onTestFinished(stop);
  return stop;
}

describe.each([
  ['a creation signature', undefined, {}, 0, 1],
  ['an amendment', [], {}, 1, 2],
  ['starting over', [1], { startsOver: true }, 2, 1],
])('%s is written whole or not at all', (_name, rungs, options, linksBefore, linksAfter) => {
  async function ready() {
    const counselor = await (rungs ? signed(...rungs) : Counselor.imported());
    await counselor.change(CHARTER, { '/lens': 'Sounds twice.' });
    await counselor.writeBack();
    return counselor;
  }
  const standing = async (counselor) => {
    const { state, chain = [] } = await verify(counselor);
    return [state, chain.length];
  };
  const asBefore = [rungs ? 'changed' : 'unsigned', linksBefore];

  test('after a kill at any step, and a failure at the last', async () => {
    const counselor = await ready();
    const folder = counselor.path('pilot');
    const restore = (copy) => {
      rmSync(folder, { recursive: true });
      cpSync(copy, folder, { recursive: true });
    };
    // A copy that is made just before a step is what a kill at that step leaves.
    const copies = [];
    const stop = atEachStep(() => {
      copies.push(join(counselor.scratch, `step-${copies.length}`));
      cpSync(folder, copies.at(-1), { recursive: true });
    });
    await counselor.sign(CREATION, options);
    stop();
    expect(copies.length).toBeGreaterThan(3);

    for (const copy of copies) {
      restore(copy);
      expect(await standing(counselor), copy).toEqual(asBefore);
      await counselor.sign(CREATION, options);
      expect(await standing(counselor), copy).toEqual(['trusted', linksAfter]);
      expect(
        readdirSync(folder).filter((name) => /statement\.json(\.sig)?$/.test(name)),
      ).toHaveLength(2 * linksAfter);
    }

    restore(copies[0]);
    let left = copies.length;
    const stopFailing = atEachStep(() => {
      left -= 1;
      if (left === 0) throw Object.assign(new Error('The disk is full.'), { code: 'ENOSPC' });
    });
    expect((await failureOf(() => counselor.sign(CREATION, options))).message).toContain(
      'Nothing was signed',
    );
    stopFailing();
    expect(await standing(counselor)).toEqual(asBefore);
    expect(readdirSync(folder)).toEqual(readdirSync(copies[0]));
  });
});
