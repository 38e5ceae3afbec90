// Both directions, against the real ssh-keygen.
import { spawnSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import * as keys from '../operations/keys.ts';
import { failureOf, scratchFolder } from '../testing/corpus.ts';
import { writeFiles } from '../testing/folders.ts';
import { readKeyFile } from './private-key.ts';
import { judgeSignature, signerWith } from './signatures.ts';
import { readTrust } from './trust.ts';

const NAMESPACE = 'ghost-creation-v1';
const PHRASE = 'pässwörd ☃ 123';
const AT = '2026-06-01T12:00:00Z';
const message = Buffer.from('Signed\r\nbytes \xff', 'latin1');
let folder = '';

const at = (name) => join(folder, name);
const read = (name) => readFileSync(at(name), 'utf8');
const keygen = (args, input) =>
  spawnSync('ssh-keygen', args, { cwd: folder, input, encoding: 'utf8' });
const newKey = (name, ...args) => {
  expect(keygen(['-q', '-t', 'ed25519', '-a', '1', '-N', '', '-f', name, ...args]).status).toBe(0);
  return at(name);
};
const sign = (path, phrase = '') =>
  signerWith('op', readKeyFile(path).unlock(phrase)).sign(message, NAMESPACE);
const judge = (armour, changes = {}, files = {}) =>
  judgeSignature(
    { message, armour, signer: 'op', namespace: NAMESPACE, signedAt: AT, ...changes },
    readTrust(files),
  );

function opensshAccepts(armour, signer, { signers, revoked }) {
  writeFileSync(at('made.sig'), armour);
  const args = [
    '-f',
    signers,
    '-I',
    signer,
    '-n',
    NAMESPACE,
    '-s',
    'made.sig',
    '-O',
    'verify-time=20260601120000Z',
  ];
  return (
    keygen(['-Y', 'verify', ...args, ...(revoked ? ['-r', revoked] : [])], message).status === 0
  );
}

beforeEach(() => {
  folder = scratchFolder();
  vi.stubEnv('WINNOW_HOME', at('home'));
});

test("a key made here is protected, and OpenSSH uses it with Winnow's trust files", async () => {
  const { path, publicKey, fingerprint } = await keys.createKey({
    signer: 'Night Shift',
    passphrase: PHRASE,
  });
  expect(statSync(path).mode & 0o077).toBe(0);
  expect(keygen(['-y', '-P', '', '-f', path]).status).not.toBe(0);
  expect(keygen(['-y', '-P', PHRASE, '-f', path]).stdout).toBe(`${publicKey} Night Shift\n`);
  expect(keygen(['-l', '-f', `${path}.pub`]).stdout).toContain(fingerprint);

  const { signersFile: signers, revokedFile: revoked } = readTrust();
  const armour = sign(path, PHRASE);
  expect(opensshAccepts(armour, 'Night Shift', { signers, revoked })).toBe(true);
  await keys.revokeKey({ publicKey });
  expect(opensshAccepts(armour, 'Night Shift', { signers, revoked })).toBe(false);
  expect(judge(armour, { signer: 'Night Shift' }).state).toBe('revoked');
  expect((await failureOf(() => sign(path, PHRASE))).message).toContain('is revoked');
});

test("signatures equal OpenSSH's byte for byte, and its SHA-256 ones verify", async () => {
  const path = newKey('key');
  const theirs = (...args) =>
    keygen(['-Y', 'sign', '-f', path, '-n', NAMESPACE, ...args], message).stdout;
  expect(sign(path)).toBe(theirs());
  expect(judge(theirs()).state).toBe('unknown-signer');
  await keys.trustSigner({ signer: 'op', publicKey: read('key.pub') });
  expect([judge(theirs()).state, judge(theirs('-O', 'hashalg=sha256')).state]).toEqual([
    'trusted',
    'trusted',
  ]);
});

test('any changed byte of the message or the signature, another signer or another namespace fails', async () => {
  const armour = sign((await keys.addKey({ signer: 'op', path: newKey('key') })).path);
  const flips = (bytes) =>
    Array.from(bytes, (byte, index) => Buffer.from(Uint8Array.from(bytes).with(index, byte ^ 1)));
  const attempts = [
    ...flips(message).map((changed) => judge(armour, { message: changed })),
    ...flips(Buffer.from(armour)).map((changed) => judge(changed.toString())),
    judge(armour, { signer: 'op2' }),
    judge(armour, { namespace: 'ghost-manifest-v1' }),
    judge(armour, { signedAt: '2026-02-30T00:00:00Z' }),
    judge(`${armour}x`),
  ];
  expect(judge(armour).state).toBe('trusted');
  expect(attempts.filter(({ state }) => state === 'trusted')).toEqual([]);
  expect(judge(armour.replaceAll('\n', '\r\n')).problems[0]).toContain('CRLF');
});

test.each(['aes256-ctr', 'aes128-ctr', 'aes256-cbc', 'aes256-gcm@openssh.com'])(
  'a key under %s opens with its passphrase, and says when that is wrong',
  async (cipher) => {
    const path = newKey('key', '-N', PHRASE, '-Z', cipher);
    expect(read('key.pub')).toContain(judge(sign(path, PHRASE)).publicKey);
    expect((await failureOf(() => sign(path, 'other'))).message).toContain('wrong passphrase');
    expect((await failureOf(() => sign(path))).message).toContain('needs its passphrase');
  },
);

test.each([
  ['of another type', () => newKey('key', '-t', 'ecdsa'), 'its type is ecdsa-sha2-nistp256'],
  [
    'under ChaCha20',
    () => newKey('key', '-N', PHRASE, '-Z', 'chacha20-poly1305@openssh.com'),
    '-Z aes256-ctr',
  ],
  ['in PEM', () => newKey('key', '-t', 'ecdsa', '-m', 'PEM'), 'not an OpenSSH private key'],
  ['that is public', () => `${newKey('key')}.pub`, 'it is a public key'],
  ['that is absent', () => at('key'), 'does not exist'],
  [
    'that lost a line',
    () =>
      join(
        writeFiles(folder, {
          cut: readFileSync(newKey('key'), 'utf8').split('\n').toSpliced(3, 2).join('\n'),
        }),
        'cut',
      ),
    'damaged',
  ],
])('a key %s is refused with the cause', async (_, make, cause) => {
  expect((await failureOf(() => sign(make(), PHRASE))).message).toContain(cause);
});

test("OpenSSH's binary revocation lists are heeded, and a damaged list trusts nobody", async () => {
  const stolen = sign(newKey('stolen'));
  const kept = sign(newKey('kept'));
  for (const form of ['key', 'sha1', 'sha256']) {
    writeFileSync(at('spec'), `${form}: ${read('stolen.pub')}`);
    keygen(['-k', '-f', form, 'spec']);
    const states = [stolen, kept].map((armour) => judge(armour, {}, { revoked: at(form) }).state);
    expect(states).toEqual(['revoked', 'unknown-signer']);
  }
  expect((await failureOf(() => judge(kept, {}, { revoked: at('spec') }))).details[0]).toContain(
    'spec:1',
  );
  expect((await failureOf(() => judge(kept, {}, { revoked: at('none') }))).message).toContain(
    'does not exist',
  );
});

test('editing trust keeps the lines that somebody wrote by hand', async () => {
  newKey('key');
  const byHand = `# Ours\nold valid-before="20200101Z" ${read('key.pub')}nonsense\n`;
  writeFiles(folder, { 'home/signing/allowed_signers': byHand });
  await keys.trustSigner({ signer: 'old', publicKey: read('key.pub') });
  await keys.trustSigner({ signer: 'new', publicKey: read('key.pub') });
  expect(keys.listKeys()).toMatchObject({
    signers: [{ principals: 'old' }, { principals: 'new' }],
    problems: [expect.stringContaining('allowed_signers:3')],
  });
  await keys.distrustSigner({ signer: 'new' });
  expect(read('home/signing/allowed_signers')).toBe(byHand);
  for (const request of [
    { signer: '*', publicKey: read('key.pub') },
    { signer: 'a\nb', publicKey: read('key.pub') },
    { signer: 'a', publicKey: read('key') },
  ])
    expect((await failureOf(() => keys.trustSigner(request))).code).toBe('refused');
});
