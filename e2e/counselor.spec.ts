import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { expect, REVIEWER, test } from './support/test.ts';

const HOME = 'counselors/sounding-line';
const [CHARTER, CREATION, MANIFEST, CALIBRATION] = [
  'charter',
  'creation-record',
  'corpus-manifest',
  'calibration-record',
].map((name) => `${HOME}/${name}.json`);
const PHRASE = 'two readings make a river';
const shell = (command, cwd) => spawnSync('sh', ['-c', command], { cwd, encoding: 'utf8' });
const signatureOf = (page, name) =>
  page.getByRole('region', { name: 'Signatures' }).getByRole('listitem', { name });

async function fill(within, fields) {
  for (const [label, value] of Object.entries(fields)) {
    const field = within.getByLabel(label, { exact: true });
    await (Array.isArray(value) ? field.selectOption(value) : field.fill(value));
  }
}

async function tickAll(page) {
  for (const box of await page.getByRole('checkbox').all()) await box.check();
}

async function openCounselor(desk) {
  await desk.section('Counselors').click();
  await desk.page.getByText('The Sounding Line').click();
  await expect(desk.page.getByRole('heading', { name: 'The Sounding Line' })).toBeVisible();
}

test('a counselor is created, signed, verified and exported in the window', async ({
  open,
  folder,
  winnow,
}) => {
  const window = await open();
  const { page, button } = window;
  const [shelf, parent] = [
    writeFiles(join(folder, 'shelf'), { 'Hive notes.txt': 'Smoke first.' }),
    join(folder, 'advisers'),
  ];
  const charter = join(parent, 'the-apiary-lens/charter.json');
  mkdirSync(parent);

  await test.step('the form', async () => {
    await page.getByRole('button', { name: 'Create a counselor' }).click();
    await fill(page, {
      Subject: 'A beekeeper',
      "Counselor's name": 'The apiary lens',
      Lens: 'Looks before lifting.',
    });
    await button('Next').click();
    await tickAll(page);
    await button('Next').click();
    await window.answerDialog(join(shelf, 'Hive notes.txt'));
    await button('Add files…').click();
    await expect(page.getByText(shell('sha256sum *', shelf).stdout.slice(0, 64))).toBeVisible();
    await fill(page, {
      'Why it may be used': 'My own',
      Type: ['book'],
      Provenance: ['independent'],
    });
    await button('Next').click();
    for (const result of await page.getByLabel('Result').all()) await result.selectOption('pass');
    await fill(page.getByRole('listitem', { name: 'GH-08' }), {
      Result: ['unknown'],
      Note: 'Not at rung 0.',
    });
    await button('Next').click();
    await expect(page.getByText('No evidence sources are named')).toBeVisible();
    await fill(page, { Rationale: 'We lost a hive.' });
    await window.answerDialog(parent);
    await button('Choose a folder and create…').click();
    await expect(page.getByRole('heading', { name: 'The records support Tier 1' })).toBeVisible();
    await expect(page.getByRole('region', { name: 'Corpus' })).toContainText('Hash matches');
  });

  await test.step('signing', async () => {
    await button('Review and sign').click();
    await button('Create a key…').click();
    await expect(page.getByLabel('New passphrase')).toBeFocused();
    await fill(page, { 'New passphrase': PHRASE, 'The same again': PHRASE });
    await button('Create').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page.getByLabel('Passphrase')).toBeFocused();
    await page.keyboard.type('a guess');
    await button('Sign the manifest').click();
    await expect(page.getByRole('alert')).toContainText('wrong passphrase');
    await fill(page, { Passphrase: PHRASE });
    await button('Sign the manifest').click();

    await expect(button('Sign the creation record')).toBeDisabled();
    await expect(page.getByRole('region', { name: 'Creation record' })).toBeFocused();
    await page.getByRole('tab', { name: 'Charter' }).click();
    expect(await page.locator('.signed-text').textContent()).toBe(readFileSync(charter, 'utf8'));
    await expect(page.getByRole('region', { name: 'Before signing' })).toContainText(
      /No evidence sources.*Not at rung 0.*nobody real/,
    );
    await tickAll(page);
    await button('Sign the creation record').click();
    for (const name of ['Creation record', 'Manifest'])
      await expect(signatureOf(page, name)).toContainText('Valid and trusted');
    await expect(page.getByRole('region', { name: 'Counselor', exact: true })).toBeFocused();
    expect(winnow(['verify', parent, '--json']).json()).toMatchObject({
      ok: true,
      signer: REVIEWER,
    });
  });

  await test.step('the bundle', async () => {
    await window.answerDialog(join(folder, 'bundle'));
    await button('Export signed bundle…').click();
    const { stdout } = shell(await page.locator('.command').innerText(), join(folder, 'bundle'));
    expect(stdout).toContain(`Good "ghost-creation-v1" signature for ${REVIEWER}`);
  });

  await test.step('an amendment, an unknown signer and a revocation', async () => {
    const signed = readFileSync(charter, 'utf8');
    const lookAgain = async () => {
      await window.section('Health').click();
      await page.getByRole('button', { name: /^The apiary lens/ }).click();
    };
    writeFiles('/', { [charter]: signed.replace('Looks', 'Leaps') });
    await lookAgain();
    await button('Show the changes').click();
    await expect(page.locator('.monaco-diff-editor')).toContainText('Leaps');
    await button('Close').click();

    await button('Review and sign').click();
    await expect(page.locator('.monaco-diff-editor')).toContainText('Leaps');
    const chain = page.getByRole('region', { name: 'Chain of signatures' });
    await expect(chain).toContainText(
      /Changed since signing.*Creation signature.*Amendment 1 not signed/,
    );
    await tickAll(page);
    await fill(page, { Passphrase: PHRASE });
    await button('Sign amendment 1').click();
    await expect(signatureOf(page, 'Creation record')).toContainText(
      /Valid and trusted.*with 1 amendment/,
    );

    await window.section('Keys and trust').click();
    await button('Stop trusting').click();
    await lookAgain();
    await expect(signatureOf(page, 'Creation record')).toContainText('Valid, but unknown signer');
    await button('Trust this key…').first().click();
    await button('Trust').click();
    await expect(signatureOf(page, 'Creation record')).toContainText('Valid and trusted');

    await window.section('Keys and trust').click();
    await button('Revoke…').click();
    await button('Revoke').click();
    await lookAgain();
    await expect(signatureOf(page, 'Creation record')).toContainText('Key revoked');
  });
});

test('reliance, an outcome, an assessment and a rung change are recorded by form', async ({
  desk,
}) => {
  const { page, button } = desk;
  const newest = page.getByRole('list', { name: 'Reliance records' }).getByRole('listitem').first();
  await openCounselor(desk);
  await expect(page.getByRole('region', { name: 'Failure classes' })).toContainText(
    /GH-07[^G]*Error/,
  );
  await button('Change the rung…').click();
  await fill(page, { Rationale: 'Its questions have paid.' });
  await button('Log it').click();
  await expect(page.getByRole('region', { name: 'Decisions' })).toContainText(
    'Raised the rung from 0 to 1',
  );

  await button('Record reliance…').click();
  await fill(page, {
    'What the counselor said': 'The bar has moved.',
    Grade: ['observation'],
    'What a person decided to do': 'We waited.',
  });
  await button('Record').click();
  await expect(newest).toContainText('The bar has moved.');
  await newest.getByRole('button', { name: 'Outcome…' }).click();
  await fill(page, { 'What came of it': 'It had.' });
  await button('Record').click();
  await newest.getByRole('button', { name: 'Assess…' }).click();
  await fill(page, { Assessment: ['right'] });
  await button('Add').click();
  await expect(page.getByRole('img', { name: /^From/ })).toHaveAccessibleName(
    /Followed 4; Followed, with an error 1; Rung changed 1; Right 3/,
  );

  await button('Record a review…').click();
  await button('Record').click();
  await expect(page.getByText('Next review by')).toBeVisible();
  await desk.section('Health').click();
  await expect(page.getByRole('listitem', { name: 'Counsel above its rung' })).toContainText(
    '2026-05-11',
  );
  await expect(page.getByRole('listitem', { name: 'Overdue calibration records' })).toContainText(
    'None found',
  );
  await expect(page.getByRole('listitem', { name: 'Sittings' })).toContainText('Not measurable');
});

test('an edit that rewrites the past is found as it is typed, and needs a reason', async ({
  desk,
  sample,
}) => {
  const { page, press, button } = desk;
  await openCounselor(desk);
  await button('Edit the charter').click();
  await desk.selectInEditor('0,');
  await page.keyboard.type('1,');
  await expect(page.getByRole('region', { name: 'Findings' })).toContainText(
    'no rationale is logged',
  );
  await press('Control+s');
  await fill(page, { Reason: 'Earned.' });
  await button('Log and save').click();
  await expect(page.getByRole('region', { name: 'Findings' })).toContainText('No findings');

  const record = JSON.parse(readFileSync(join(sample, CALIBRATION), 'utf8'));
  writeFiles(sample, {
    [CALIBRATION]: {
      ...record,
      entries: record.entries.filter(({ assessment }) => assessment !== 'wrong'),
    },
  });
  await desk.section('Sources').click();
  await button('Import again').click();
  await expect(page.getByRole('dialog')).toContainText('An earlier entry is gone');
  await button('Done').click();
  await openCounselor(desk);
  await button('Log a reason…').click();
  await fill(page, { Reason: 'It was about another ferry.' });
  await button('Log it').click();
  await expect(page.getByRole('region', { name: 'Decisions' })).toContainText(
    /Earned.*falling faster.*another ferry/,
  );
  await expect(button('Log a reason…')).toHaveCount(0);
});

test("the command line signs with OpenSSH's key, and verifies, with no workspace", ({
  winnow,
  sample,
  folder,
}) => {
  shell(
    `ssh-keygen -q -t ed25519 -a 1 -N '${PHRASE}' -f key && ssh-keygen -q -t ecdsa -N '' -f other && echo "sample-operator $(cat key.pub)" > signers`,
    folder,
  );
  const sign = (path, { key = 'key', phrase = PHRASE, flags = [] } = {}) =>
    winnow(
      ['sign', join(sample, path), '--key', key, '--signer', 'sample-operator', '--json', ...flags],
      { env: { WINNOW_KEY_PASSPHRASE: phrase } },
    );
  const verify = (...flags) => {
    const { status, json } = winnow(['verify', join(sample, CREATION), '--json', ...flags]);
    return [status, json().ok, json().state];
  };
  expect([
    sign(MANIFEST, { phrase: 'no' }),
    sign(MANIFEST, { key: 'other' }),
    sign(CREATION),
  ]).toMatchObject([
    { status: 1, stderr: expect.stringContaining('wrong passphrase') },
    { status: 1, stderr: expect.stringContaining('only with Ed25519') },
    {
      status: 1,
      stderr: expect.stringMatching(/manifest is not signed.*unknown.*GH-15.*--acknowledge/s),
    },
  ]);
  expect(verify()).toEqual([1, false, 'unsigned']);
  expect(sign(MANIFEST).json()).toEqual({ signed: true, files: [MANIFEST] });
  expect(sign(CREATION, { flags: ['--acknowledge'] }).json().files).toEqual([
    `${CREATION}.statement.json`,
    `${CREATION}.statement.json.sig`,
  ]);

  expect([
    verify(),
    verify('--signers', 'signers'),
    verify('--signers', 'signers', '--revoked', 'key.pub'),
  ]).toEqual([
    [1, false, 'unknown-signer'],
    [0, true, 'trusted'],
    [1, false, 'revoked'],
  ]);
  winnow(['trust', 'add', 'sample-operator', 'key.pub']);
  expect(winnow(['verify', join(sample, MANIFEST)]).status).toBe(0);
  const { command } = winnow(['bundle', join(sample, CREATION), 'out', '--json']).json();
  expect(shell(command, join(folder, 'out')).status).toBe(0);

  winnow(['import', sample]);
  winnow(['decide', CHARTER, '--rung', '1', '--reviewer', 'b', '--reason', 'Earned.']);
  expect(verify()).toEqual([1, false, 'changed']);
  winnow(['write-back']);
  expect(winnow(['verify', join(sample, CREATION)]).stdout).toMatch(
    /Changed since signing.*^\+ {2}"authorityRung": 1,$/ms,
  );
  expect(sign(CREATION, { flags: ['--acknowledge'] }).stderr).toMatch(/amendment 1.*Earned/s);
  expect(verify()).toEqual([0, true, 'trusted']);
  expect(winnow(['counselor', CREATION, '--json']).json()).toMatchObject({
    rung: 1,
    tier: { supported: 0 },
  });
  const health = winnow(['health', '--json']);
  expect([health.status, health.json().invariants.map(({ count }) => count)]).toEqual([
    1,
    [0, 1, 0, 0, 0, 1, null],
  ]);
  expect(winnow(['health', '--from', '2026-06-01']).status).toBe(0);
});

test('the command line keeps keys and trust', ({ winnow }) => {
  expect(winnow(['keys', 'new', 'night shift'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('WINNOW_KEY_PASSPHRASE'),
  });
  const { path, fingerprint } = winnow(['keys', 'new', 'night shift', '--json'], {
    env: { WINNOW_KEY_PASSPHRASE: PHRASE },
  }).json();
  winnow(['keys', 'add', 'day shift', path]);
  winnow(['trust', 'remove', 'night shift']);
  expect(winnow(['trust']).stdout).toBe(`trusted\tday shift\t${fingerprint}\n`);
  winnow(['trust', 'revoke', `${path}.pub`]);
  expect(winnow(['keys', '--json']).json().keys).toMatchObject([
    { isRevoked: true },
    { isRevoked: true },
  ]);
  winnow(['keys', 'forget', fingerprint]);
  expect([winnow(['keys']).stdout, readFileSync(path, 'utf8')]).toEqual([
    '',
    expect.stringContaining('PRIVATE KEY'),
  ]);
});
