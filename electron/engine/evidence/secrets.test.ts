import { expect, test } from 'vitest';
import { hasAnyHint, PATTERNS, withoutSecrets } from '#shared/secrets.ts';
import { secretsIn } from './secrets.ts';

const key = (body) =>
  `-----BEGIN OPENSSH PRIVATE KEY-----\n${body}\n-----END OPENSSH PRIVATE KEY-----`;

test.each([
  [`"a\\nsk-${'x1'.repeat(12)}"`, 'a key or token', 'x1x1'],
  [`ghp_${'a'.repeat(36)}`, 'a key or token', 'aaaa'],
  [`AKIA${'Z'.repeat(16)}`, 'a key or token', 'ZZZZ'],
  [key('b3BlbnNzaA'), 'a private key', 'b3Bl'],
  ['-----BEGIN RSA PRIVATE KEY-----\nMIIEow, and no end', 'a private key', 'MIIE'],
  ['postgres://me:hunter2@db/x', 'a password in an address', 'hunter2'],
  [`https://x.example/?t%3Dghp_${'a'.repeat(36)}`, 'a key or token', 'aaaa'],
  ['postgres://me:hun/ter2@db/x', 'a password in an address', 'ter2'],
  ['REDIS://:pw@cache', 'a password in an address', 'pw'],
  ['"https:\\/\\/me:hunter2@db"', 'a password in an address', 'hunter2'],
])('%s is found, and can be hidden', (text, label, part) => {
  expect(secretsIn(text)).toMatchObject([{ label }]);
  expect(withoutSecrets(text) + secretsIn(text)[0].shown).not.toContain(part);
});

test.each([
  'a risk-benefit-analysis-of-the-whole-voyage',
  'write to keeper@example.org',
  'https://example.org/a:b',
  'https://example.org:8080/@keeper',
  'Bearer of news',
])('%s is none', (text) => expect(secretsIn(text)).toEqual([]));

test.each([`AIza${'b'.repeat(35)}`, `AKIA${'Z'.repeat(16)}`])(
  '%s is chance inside the base64 of a picture, and a secret after it',
  (token) => {
    const base64 = 'Zq7/x+9A'.repeat(200);
    expect(secretsIn(`${base64}/${token}${base64}`)).toEqual([]);
    expect(secretsIn(`${base64}/${token}`.replaceAll('/', '\\/'))).toEqual([]);
    for (const between of [' ', '\n', '\\n', '","', '='])
      expect(secretsIn(base64 + between + token)).toHaveLength(1);
    expect(secretsIn(`https://x.example/a/b/${token}`)).toHaveLength(1);
  },
);

test('a key has one id however it is escaped, and another key has another', () => {
  const ids = [key('AAAA'), JSON.stringify(key('AAAA')), key('BBBB')].map(
    (text) => secretsIn(text)[0].id,
  );
  expect([ids[0] === ids[1], ids[0] === ids[2]]).toEqual([true, false]);
});

test.each(PATTERNS.flatMap(({ hints }) => hints))('the hint %s is noticed anywhere', (hint) => {
  const around = 'An x_y-z: P J B ';
  expect([hint, around + hint, hint + around, around].map(hasAnyHint)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

test.each([256, 257, 1100, 8000])('a name or a password of %i characters is found', (length) => {
  const long = 'Zq7%3D/'.repeat(length).slice(0, length);
  const addresses = [`app:${long}`, `${'x'.repeat(length)}:hunter2`].map(
    (login) => `Use postgres://${login}@localhost/db`,
  );
  expect(addresses.map(withoutSecrets)).toEqual(Array(2).fill('Use postgres[secret]localhost/db'));
});
