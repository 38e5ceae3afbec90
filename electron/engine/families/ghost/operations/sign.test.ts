import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { failureOf, runOnce } from '../../../testing/corpus.ts';
import { changed, pretty } from '../../../testing/fixtures.ts';
import { writeFiles } from '../../../testing/folders.ts';
import { checkInShell } from '../../../testing/travel.ts';
import {
  Counselor,
  charter,
  creation,
  manifest,
  OFFICIAL,
  PATHS,
  PHRASE,
  SIMULATED,
} from '../testing/counselor.ts';

const { charter: CHARTER, creation: CREATION, manifest: MANIFEST } = PATHS;
const [STATEMENT, SIGNATURE] = [`${CREATION}.statement.json`, `${CREATION}.statement.json.sig`];
const verify = async (counselor, path = CREATION) =>
  (await runOnce('verifyPath', { path: counselor.path(path) }))[0];
const shell = (command, cwd) => spawnSync('sh', ['-c', command], { cwd, encoding: 'utf8' });

async function signed(files) {
  const counselor = await Counselor.imported(files);
  await counselor.sign(MANIFEST);
  await counselor.sign();
  return counselor;
}

function bundleOf(counselor) {
  return counselor.run('exportBundle', {
    record: counselor.target(CREATION).key,
    folder: join(counselor.scratch, 'bundle'),
  });
}

describe('signing is refused', () => {
  test.each([
    [{ [CHARTER]: charter({ '/subject/status': 'living' }) }, {}, 'GH-15'],
    [{ [PATHS.held]: 'Another text.' }, {}, 'held-source'],
    [{ [MANIFEST]: '{"ghostVersion": "1.0", "sources": [' }, {}, 'link-exists'],
    [{ [CREATION]: pretty(creation()).replace('{', '{"operator": "other",') }, {}, 'duplicate-key'],
    [{ [CREATION]: creation({ '/selfTest/0/result': 'fail' }) }, {}, 'failed the trial'],
    [{ [CREATION]: creation({ '/selfTest/0': undefined }) }, {}, 'No trial names GH-02'],
    [{ [CHARTER]: charter({ '/authorityRung': 1 }) }, {}, 'starts at rung 0'],
    [{ [CREATION]: creation({ '/date': '2999-01-01' }) }, {}, 'still to come'],
    [{}, { signer: 'other' }, 'Only its operator'],
    [{}, { acknowledged: [] }, 'The manifest is not signed'],
    [{}, { passphrase: 'guess' }, 'wrong passphrase'],
    [{}, { seal: 'of something else' }, 'has changed since you looked'],
  ])('with %j and %j', async (files, changes, cause) => {
    const counselor = await Counselor.imported(files);
    expect(JSON.stringify(await failureOf(() => counselor.sign(CREATION, changes)))).toContain(
      cause,
    );
    expect(existsSync(counselor.path(STATEMENT))).toBe(false);
  });

  test('when a byte changes after the operator has looked', async () => {
    const counselor = await Counselor.imported();
    const { seal } = await counselor.run('reviewSigning', {
      record: counselor.target(CREATION).key,
    });
    counselor.write({ [CHARTER]: `${counselor.read(CHARTER)} ` });
    expect((await failureOf(() => counselor.sign(CREATION, { seal }))).code).toBe('stale');
  });

  test('until edits are written back, and an official one until evidence is logged', async () => {
    const counselor = await Counselor.imported({
      [CHARTER]: charter(OFFICIAL),
      [CREATION]: creation({ '/personaClass': 'official', '/selfTest/3/required': 'GH-03' }),
    });
    await counselor.change(CHARTER, { '/lens': 'Sounds first.' });
    expect((await failureOf(() => counselor.sign())).details).toEqual([
      expect.stringContaining('GH-03'),
      expect.stringContaining('has edits in Winnow'),
    ]);
    counselor.decide({ type: 'subject-signature' });
    await counselor.writeBack();
    expect(await counselor.sign()).toEqual([STATEMENT, SIGNATURE]);

    counselor.decide({ type: 'subject-signature', until: '2020-01-01' });
    expect((await failureOf(() => bundleOf(counselor))).details[0]).toContain('ran out');
    counselor.decide({ type: 'revocation' });
    await counselor.change(CHARTER, { '/subject/consentInstrument': 'A letter.' });
    await counselor.writeBack();
    await counselor.sign();
    expect((await failureOf(() => bundleOf(counselor))).message).toContain('GH-03');
  });

  test("over SAGA's signature, which is kept and reads as not verified", async () => {
    const saga = { walletAddress: '0x1', chain: 'eip155:8453', message: 'm', sig: '00' };
    const counselor = await Counselor.imported({ [MANIFEST]: manifest({ '/signature': saga }) });
    expect((await failureOf(() => counselor.sign(MANIFEST))).details[0]).toContain('another form');
    expect(await verify(counselor, MANIFEST)).toMatchObject({
      state: 'not-verified',
      problems: [expect.stringContaining("SAGA's")],
    });
  });
});

test('verification tells the states apart', async () => {
  const counselor = await Counselor.imported();
  const states = async () =>
    Object.values((await counselor.view()).signatures).map(({ state }) => state);
  expect(await states()).toEqual(['unsigned', 'unsigned']);
  await counselor.sign(MANIFEST);
  await counselor.sign();
  expect(await states()).toEqual(['trusted', 'trusted']);
  const { fingerprint, publicKey } = await verify(counselor);
  await counselor.run('distrustSigner', { signer: 'op', fingerprint });
  expect(await states()).toEqual(['unknown-signer', 'unknown-signer']);

  const before = counselor.read(MANIFEST);
  counselor.write({ [MANIFEST]: before.replace('"Notes"', '"Motes"') });
  const change = { path: MANIFEST, signed: before, current: counselor.read(MANIFEST) };
  expect((await counselor.view()).signatures).toMatchObject({
    creation: { state: 'changed', changes: [change] },
    manifest: { state: 'changed', changes: [change] },
  });
  await counselor.run('revokeKey', { publicKey });
  expect(await states()).toEqual(['revoked', 'revoked']);
  rmSync(counselor.path('pilot/.signed'), { recursive: true });
  rmSync(counselor.path(SIGNATURE));
  expect(await states()).toEqual(['invalid', 'invalid']);
});

test('a folder fails for any signature in it, and for any trace of one', async () => {
  const counselor = await signed();
  const states = async () =>
    (await runOnce('verifyPath', { path: counselor.root })).map(
      ({ path, state }) => `${path} ${state}`,
    );
  counselor.write({ [MANIFEST]: counselor.read(MANIFEST).replace('"Notes"', '"Motes"') });
  await counselor.sign();
  expect(await states()).toEqual([`${CREATION} trusted`, `${MANIFEST} changed`]);
  rmSync(counselor.path(STATEMENT));
  expect((await states())[0]).toBe(`${CREATION} invalid`);
});

test('one changed byte in any signed file fails verification', async () => {
  const counselor = await signed();
  for (const path of [CREATION, CHARTER, MANIFEST, STATEMENT, SIGNATURE]) {
    const bytes = counselor.bytes(path);
    for (let at = 0; at < bytes.length; at += 13) {
      counselor.write({ [path]: Buffer.from(Uint8Array.from(bytes).with(at, bytes[at] ^ 1)) });
      expect((await verify(counselor)).state, `${path} at ${at}`).toMatch(/^(changed|invalid)$/);
    }
    counselor.write({ [path]: bytes });
  }
  expect((await verify(counselor)).state).toBe('trusted');
}, 30_000);

test("a manifest's signature outlives a new layout, and nothing else", async () => {
  const counselor = await Counselor.imported({
    [MANIFEST]: Buffer.from(`\uFEFF${pretty(manifest()).replaceAll('\n', '\r\n')}`, 'utf16le'),
  });
  await counselor.sign(MANIFEST);
  const text = counselor.bytes(MANIFEST).toString('utf16le');
  expect([text[0], /[^\r]\n/.test(text), counselor.record(MANIFEST).findings]).toEqual([
    '\uFEFF',
    false,
    [],
  ]);

  const value = JSON.parse(text.slice(1));
  const stateOf = async (content) =>
    (await verify(counselor, counselor.write({ [MANIFEST]: content }) && MANIFEST)).state;
  expect(await stateOf(JSON.stringify(Object.fromEntries(Object.entries(value).reverse())))).toBe(
    'trusted',
  );
  for (const pointer of [
    '/subject',
    '/signature/signer',
    '/signature/namespace',
    '/signature/signedAt',
    '/signature/extra',
  ])
    expect(await stateOf(changed(value, { [pointer]: 'x' }))).toBe('changed');
  expect(await stateOf(JSON.stringify(value).replace('{', '{"subject": "Somebody else",'))).toBe(
    'invalid',
  );
});

test('a signature does not pass for another record, nor for a file that hides the signed one', async () => {
  const counselor = await signed({ [CREATION]: creation({ '/charterRef': 'charter.json' }) });
  counselor.write({
    'pilot/other.json': creation({ '/rationale': 'Other.' }),
    'pilot/other.json.statement.json': counselor.read(STATEMENT),
    'pilot/other.json.statement.json.sig': counselor.read(SIGNATURE),
  });
  expect([
    (await verify(counselor, 'pilot/other.json')).state,
    (await verify(counselor)).state,
  ]).toEqual(['changed', 'trusted']);
  counselor.write({ 'charter.json': charter({ '/authorityRung': 2 }) });
  expect((await verify(counselor)).changes).toMatchObject([{ path: 'charter.json' }]);
});

test('a statement that ssh-keygen signed verifies, unless its signer is not the operator', async () => {
  const counselor = await signed();
  shell('ssh-keygen -q -t ed25519 -N "" -f theirs', counselor.scratch);
  const signAs = async (signer) => {
    await counselor.run('trustSigner', {
      signer,
      publicKey: readFileSync(join(counselor.scratch, 'theirs.pub'), 'utf8'),
    });
    counselor.write({
      [STATEMENT]: JSON.stringify({ ...JSON.parse(counselor.read(STATEMENT)), signer }),
    });
    shell(
      `ssh-keygen -Y sign -f ../theirs -n ghost-creation-v1 < ${STATEMENT} > ${SIGNATURE}`,
      counselor.root,
    );
    return (await verify(counselor)).state;
  };
  expect([await signAs('op'), await signAs('other')]).toEqual(['trusted', 'invalid']);
});

test('files that differ in their line endings alone come with the remedy', async () => {
  const counselor = await signed({ [CHARTER]: pretty(charter()) });
  for (const path of [CHARTER, PATHS.held])
    counselor.write({ [path]: counselor.read(path).replaceAll('\n', '\r\n') });
  const remedy = expect.stringMatching(/line endings.*git checkout/);
  expect((await verify(counselor)).problems).toEqual([remedy, remedy]);
});

describe('a bundle', () => {
  test("passes its own README's commands, also after the rung has moved, and holds no secret", async () => {
    const operator = "Night shift's lead";
    const counselor = await Counselor.imported({ [CREATION]: creation({ '/operator': operator }) });
    await counselor.sign(MANIFEST);
    await counselor.sign(CREATION, { signer: operator });
    counselor.decide({ type: 'rung', to: 1 });
    await counselor.writeBack();
    const { command } = await bundleOf(counselor);
    const folder = join(counselor.scratch, 'bundle');
    expect(shell(command, folder).stdout).toMatch(/^Good "ghost-creation-v1"/);
    expect(checkInShell(folder).stdout).toMatch(
      /^Good "ghost-creation-v1".*(\n.*: OK){3}\nGood "ghost-manifest-v1"/,
    );
    expect(
      await runOnce('verifyPath', { path: folder, signers: join(folder, 'allowed_signers') }),
    ).toMatchObject([{ state: 'trusted' }, { state: 'trusted' }]);
    writeFiles(folder, { [`${MANIFEST}.canonical`]: '{}' });
    expect((await runOnce('verifyPath', { path: folder })).map(({ ok }) => ok)).toContain(false);

    counselor.restart();
    const written = [folder, counselor.root].flatMap((top) =>
      readdirSync(top, { recursive: true, withFileTypes: true })
        .filter((each) => each.isFile())
        .map((each) => join(each.parentPath, each.name)),
    );
    const secrets = [PHRASE, 'PRIVATE KEY'];
    expect(
      [...written, counselor.workspacePath].filter((path) =>
        secrets.some((secret) => readFileSync(path).includes(secret)),
      ),
    ).toEqual([]);
    expect((await failureOf(() => bundleOf(counselor))).message).toContain('exists already');
  });

  test('is refused for a simulated person without consent, or whose consent was withdrawn', async () => {
    const simulated = (consent) =>
      signed({
        [CHARTER]: charter({ ...SIMULATED, '/subject/consentInstrument': consent }),
        [CREATION]: creation({ '/personaClass': 'simulated' }),
      });
    const never = await simulated(' \u200b');
    expect((await failureOf(() => bundleOf(never))).message).toContain('GH-12');
    const once = await simulated('A letter.');
    await once.change(CHARTER, { '/subject/consentInstrument': undefined });
    expect((await failureOf(() => bundleOf(once))).message).toContain('GH-12');
    expect(existsSync(join(once.scratch, 'bundle'))).toBe(false);
    once.run('undo');
    expect((await bundleOf(once)).files).toContain(SIGNATURE);
  });

  test('is refused until a changed manifest is signed again', async () => {
    const counselor = await signed();
    await counselor.change(MANIFEST, { '/subject': 'Other' });
    await counselor.writeBack();
    await counselor.sign();
    expect((await failureOf(() => bundleOf(counselor))).message).toContain(
      'Sign the manifest again',
    );
    await counselor.sign(MANIFEST);
    await counselor.sign();
    expect((await bundleOf(counselor)).files).toContain(`${MANIFEST}.canonical`);
  });

  test('is refused without a valid signature', async () => {
    const counselor = await Counselor.imported();
    expect((await failureOf(() => bundleOf(counselor))).details).toEqual([
      `${CREATION} is not signed.`,
    ]);
  });
});
