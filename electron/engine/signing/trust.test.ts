// Winnow never trusts what the real ssh-keygen refuses.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../testing/corpus.ts';
import { readKeyFile } from './private-key.ts';
import { judgeSignature, signerWith } from './signatures.ts';
import { readTrust } from './trust.ts';

const NAMESPACE = 'ghost-creation-v1';
const message = Buffer.from('Signed bytes');
let folder = '';
let armour = '';

const at = (name) => join(folder, name);
const keygen = (args, input) => spawnSync('ssh-keygen', args, { cwd: folder, input });
const keyIn = (name) =>
  readFileSync(at(`${name}.pub`), 'utf8')
    .split(' ', 2)
    .join(' ');
const newKey = (name, type = 'ed25519') => keygen(['-q', '-t', type, '-N', '', '-f', name]);

beforeEach(() => {
  folder = scratchFolder();
  vi.stubEnv('WINNOW_HOME', at('home'));
  newKey('key');
  armour = signerWith('op', readKeyFile(at('key')).unlock('')).sign(message, NAMESPACE);
});
afterEach(() => vi.unstubAllEnvs());

/** Gives whether Winnow trusts the signature, and whether ssh-keygen does. */
function bothTrust({
  signers = 'op KEY',
  revoked = '',
  signer = 'op',
  signedAt = '2026-06-01T12:00:00Z',
  sig = armour,
  encoding = 'utf8',
}) {
  writeFileSync(at('signers'), `${signers.replaceAll('KEY', keyIn('key'))}\n`, encoding);
  writeFileSync(at('revoked'), revoked);
  writeFileSync(at('sig'), sig);
  const time = `verify-time=${signedAt.replace(/[-:T]/g, '')}`;
  const flags = ['-f', 'signers', '-r', 'revoked', '-s', 'sig', '-n', NAMESPACE, '-O', time];
  const theirs = keygen(['-Y', 'verify', '-I', signer, ...flags], message).status === 0;
  try {
    const trust = readTrust({ signers: at('signers'), revoked: at('revoked') });
    const signed = { message, armour: sig, signer, namespace: NAMESPACE, signedAt };
    return [judgeSignature(signed, trust).state === 'trusted', theirs];
  } catch (error) {
    expect(error.message).toContain('revoked keys is damaged');
    return [false, theirs];
  }
}

test.each([
  ['op KEY a comment', true],
  ['"other,op" KEY\r', true],
  ['other,"Night Shift,op" KEY', true],
  ['"other","op" KEY', false],
  ['o? KEY', true],
  ['*,!op KEY', false],
  ['OP KEY', false],
  ['o. KEY', false],
  ['# op KEY', false],
  ['\ufeffop KEY', false],
  ['\ufeff# Ours\r\n\r\nop KEY\r', true],
  ['op\u00a0KEY', false],
  ['op KEY\u00a0comment', false],
  ['nonsense\nop frobnicate KEY\nop KEY', true],
  ['op cert-authority KEY', false],
  ['op namespaces="git,ghost-*" KEY', true],
  ['op namespaces="git" KEY', false],
  ['op namespaces="git" KEY\nop KEY', true],
  ['op valid-after="20260601120000Z",valid-before="20260602Z" KEY', true],
  ['op valid-after="20260601120000Z",valid-before="20260601120000Z" KEY', false],
  ['op valid-before="20260601120000Z" KEY', true],
  ['op valid-after="20260601120001Z" KEY', false],
  ['op valid-before="20260601Z" KEY', false],
  ['op valid-before="202606012400Z" KEY', false],
  ['op valid-before="soon" KEY', false],
  ['op frobnicate KEY', false],
  ['op namespaces="git",namespaces="*" KEY', false],
  ['op namespaces="*", KEY', false],
  ['op valid-after="19600101Z" KEY', false],
])('%j means what it means to OpenSSH', (signers, isTrusted) => {
  expect(bothTrust({ signers })).toEqual([isTrusted, isTrusted]);
});

test('a question mark stands for a byte, and UTF-16 is not read', () => {
  expect(bothTrust({ signers: 'Zo? KEY', signer: 'Zoë' })).toEqual([false, false]);
  expect(bothTrust({ signers: 'Zo?? KEY', signer: 'Zoë' })).toEqual([true, true]);
  expect(bothTrust({ signers: '\ufeffop KEY', encoding: 'utf16le' })).toEqual([false, false]);
  expect(readTrust({ signers: at('signers') }).problems[0]).toContain('byte-order mark');
});

test('blank lines may follow a signature', () => {
  for (const end of ['\n', '\r\n', ' \n\n'])
    expect(bothTrust({ sig: armour + end })).toEqual([true, true]);
  expect(bothTrust({ sig: `\n${armour}` })).toEqual([false, false]);
});

test.each(['Europe/Berlin', 'Australia/Sydney', 'Europe/Dublin'])('local times in %s', (zone) => {
  vi.stubEnv('TZ', zone);
  for (const month of ['01', '07']) {
    for (const option of ['valid-after', 'valid-before']) {
      const noon = new Date(`2026-${month}-15T12:00`).getTime();
      const answers = [-90, -30, 30, 90].map((minutes) =>
        bothTrust({
          signers: `op ${option}="2026${month}151200" KEY`,
          signedAt: new Date(noon + minutes * 60_000).toISOString().replace('.000', ''),
        }),
      );
      expect(answers).not.toContainEqual([true, false]);
      expect(answers).toContainEqual([true, true]);
    }
  }
});

test('a local time vouches for nobody where TZ is a rule', () => {
  vi.stubEnv('TZ', 'CET-1');
  expect(bothTrust({ signers: 'op valid-before="202606011230" KEY' })).toEqual([false, false]);
});

test('a revoked certificate revokes its key, and a damaged line trusts nobody', () => {
  for (const name of ['authority', 'other']) newKey(name);
  newKey('curve', 'ecdsa');
  keygen(['-s', 'authority', '-I', 'id', '-n', 'op', 'key.pub', 'curve.pub']);
  keygen(['-s', 'curve', '-I', 'id', 'other.pub']);
  keygen(['-q', '-t', 'rsa', '-b', '1024', '-N', '', '-f', 'rsa']);
  keygen(['-s', 'rsa', '-I', 'id', 'authority.pub']);
  const unrelated = ['curve', 'other-cert', 'curve-cert', 'authority-cert'].map(keyIn);
  expect(bothTrust({ revoked: `# Lost\n\n${unrelated.join('\r\n')}` })).toEqual([true, true]);
  const damaged = (line) =>
    `${line.slice(0, -9)}${line.at(-9) === 'A' ? 'B' : 'A'}${line.slice(-8)}`;
  for (const revoked of [
    keyIn('key-cert'),
    `\ufeff${keyIn('other')}`,
    `${keyIn('other')}\r\n\r\n`,
    keyIn('curve').slice(0, -8),
    ...unrelated.map(damaged),
  ])
    expect(bothTrust({ revoked }), revoked).toEqual([false, false]);
});

test('no generated file is trusted by Winnow alone', () => {
  const joined = (pieces, maxLength) =>
    fc.array(fc.constantFrom(...pieces), { maxLength }).map((all) => all.join(''));
  const odd = ['"', ',', '!', '\\', ' ', '\t', '\r', '\0', '\v', '\u00a0', '\ufeff', '#', '='];
  const name = joined(['öp', 'öp', '*', '?', '??p', 'x,', ',x', ...odd], 2);
  const options = ['namespaces="*"', 'NAMESPACES="ghost*"', 'valid-after="20200101"'];
  const line = fc
    .tuple(name, name, joined([...options, ...options, ...odd], 2), joined(odd, 1))
    .map(([first, second, limits, end]) => `${first}öp${second} ${limits} KEY${end}`);
  let trusted = 0;
  const property = fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
    const answers = bothTrust({ signers: lines.join('\n'), signer: 'öp' });
    expect(answers).not.toEqual([true, false]);
    trusted += Number(answers[0]);
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 70) });
  expect(trusted).toBeGreaterThan(3);
});
