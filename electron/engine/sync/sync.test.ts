import { execFileSync } from 'node:child_process';
import { cpSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { failureOf, scratchFolder } from '../testing/corpus.ts';
import {
  ACCEPTED,
  answering,
  capture,
  jsonLines,
  numberedPackets,
  PACKET_PATH,
  packet,
  REJECTED,
  said,
} from '../testing/fixtures.ts';
import { capturesNamed, corpusOf, exchange, LEAK, reviewer, stateOf } from '../testing/team.ts';
import { writeReviewFile } from './folder.ts';

const reviewFiles = (folder) =>
  globSync('*/*.reviews', { cwd: folder })
    .sort()
    .map((path) => join(folder, path));
const team = (files, names = ['one', 'two']) =>
  Promise.all(names.map((name) => reviewer(name, files)));

async function repair(desk, id, words) {
  desk.review(id, { addIntervention: { type: 'schema_repair', description: `To ${words}` } });
  await desk.edit(id, (text) => text.replace(/^(\s*"intended_effect": ").*"/m, `$1${words}"`));
}

test('three workspaces exchange through a Git repository, and converge', async () => {
  const scratch = scratchFolder();
  const git = (folder, ...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=x', '-c', 'user.email=x@example.com', '-c', 'core.autocrlf=true', ...args],
      {
        cwd: join(scratch, folder),
        stdio: 'pipe',
        env: { ...process.env, GIT_CONFIG_GLOBAL: join(scratch, 'none'), GIT_CONFIG_NOSYSTEM: '1' },
      },
    );
  const names = ['one', 'two', 'three'];
  git('.', 'init', '--bare', '-b', 'main', 'origin');
  git('.', 'clone', 'origin', 'first');
  git('first', 'commit', '--allow-empty', '-m', 'Begin');
  git('first', 'push', 'origin', 'HEAD:main');
  for (const name of names) git('.', 'clone', 'origin', name);
  const desks = await team(corpusOf('a', 'b', 'c', 'd'), names);
  const [one, two, three] = desks;
  // Everybody commits before anybody pulls, so each merge is a real one.
  const round = async () => {
    for (const [index, name] of names.entries()) {
      expect((await desks[index].sync(join(scratch, name))).problems).toEqual([]);
      git(name, 'add', '-A');
      git(name, 'commit', '--allow-empty', '-m', 'Reviews');
    }
    for (const name of [...names, ...names]) {
      git(name, 'pull', '--no-rebase', '--no-edit');
      git(name, 'push');
    }
    for (const [index, name] of names.entries()) await desks[index].sync(join(scratch, name));
    expect([stateOf(two), stateOf(three)]).toEqual([stateOf(one), stateOf(one)]);
  };

  one.review('a', { status: 'accepted', addNote: 'Fine.' });
  two.review('a', { status: 'accepted', addNote: 'Agreed.' });
  one.review('b', { status: 'accepted' });
  two.review('b', { status: 'rejected', flag: [LEAK], addLabels: ['leak'] });
  await repair(three, 'c', 'Turn it south.');
  three.review('c', { status: 'accepted' });
  await round();
  expect(one.record('a').review).toMatchObject({
    status: 'accepted',
    notes: [{ text: 'Fine.' }, { text: 'Agreed.' }],
  });
  expect(three.record('b')).toMatchObject({
    status: 'draft',
    eligibility: { tier: 'none', reasons: [{ code: 'disputed' }] },
    team: {
      verdicts: [
        { reviewer: 'one', status: 'accepted' },
        { reviewer: 'two', flags: [LEAK], labels: ['leak'] },
      ],
    },
  });
  expect(one.value('c').parsed_output.intended_effect).toBe('Turn it south.');

  three.rule('b', { status: 'accepted', clear: [LEAK] });
  await round();
  expect([two.ids('is:disputed'), two.ids('is:adjudicated'), two.ids('agreeing:>=2')]).toEqual([
    [],
    ['b'],
    ['a', 'b'],
  ]);
  const files = [];
  for (const desk of desks) {
    await desk.writeBack();
    files.push([
      desk.read('experiments/r.jsonl'),
      (await desk.export({ agreeing: 2 })).read('data/train.jsonl'),
    ]);
  }
  expect(files).toEqual([files[0], files[0], files[0]]);
  expect(files[0][1].trim().split('\n')).toHaveLength(2);
});

test('the result does not depend on the order in which files arrive, or how often', async () => {
  const files = {
    'experiments/r.jsonl': jsonLines([
      ...capturesNamed('a'),
      capture('b', ACCEPTED),
      said('c', 'No.', REJECTED),
    ]),
    'chat.jsonl': jsonLines([1, 2].map((n) => ({ prompt: 'Q', completion: `A${n}` }))),
  };
  const flagOf = (id) => (id.startsWith('chat') ? 'incorrect' : LEAK);
  const status = (n) => ['accepted', 'rejected', 'accepted_as_draft', 'draft'][n];
  const ACTS = {
    verdict: (desk, id, n) => desk.review(id, { status: status(n) }),
    flag: (desk, id, n) => desk.review(id, { [n % 2 ? 'flag' : 'clear']: [flagOf(id)] }),
    note: (desk, id, n) =>
      desk.review(
        id,
        n
          ? { addNote: `Note ${n}` }
          : { removeNote: desk.record(id).review.notes[0]?.pointer ?? '?' },
      ),
    label: (desk, id, n) => desk.review(id, n ? { addLabels: [`l${n}`] } : { removeLabel: 'l1' }),
    rule: (desk, id, n) => desk.rule(id, { status: status(n % 2), clear: [flagOf(id)] }),
    repair: (desk, id, n) =>
      id.startsWith('chat')
        ? desk.edit(id, (text) => text.replace(/"A\w*"/, `"A${n}x"`))
        : repair(desk, id, `Effect ${n}`),
    bulk: (desk, id, n) =>
      desk.run('reviewInBulk', {
        selection: { query: '' },
        only: [desk.target(id).key],
        change: { status: status(n) },
      }),
    blind: (desk, _id, n) => desk.run('setTeamOptions', { isBlind: n > 1 }),
    undo: (desk, _id, n) => desk.run(n ? 'undo' : 'redo'),
    sync: (desk, _id, _n, folder) => desk.sync(folder),
  };
  const step = fc.tuple(
    fc.nat(2),
    fc.constantFrom(...Object.keys(ACTS), 'verdict', 'sync'),
    fc.constantFrom('a', 'a', 'b', 'c', 'chat.jsonl:1'),
    fc.nat(3),
  );

  const converges = fc.asyncProperty(
    fc.array(step, { minLength: 1, maxLength: 30, size: 'max' }),
    fc.array(fc.nat(), { size: 'max', maxLength: 12 }),
    async (steps, arrivals) => {
      const [folder, stick] = [scratchFolder(), scratchFolder()];
      const [late, ...desks] = await team(files, ['late', 'one', 'two', 'three']);
      for (const [who, act, id, n] of steps) {
        await Promise.try(ACTS[act], desks[who], id, n, folder).catch((error) => {
          if (!['refused', 'not-found'].includes(error.failure?.code)) throw error;
        });
      }
      await exchange(folder, ...desks);
      const written = reviewFiles(folder);
      for (const path of written.length > 0
        ? arrivals.map((n) => written[n % written.length])
        : []) {
        cpSync(path, path.replace(folder, stick));
        await late.sync(stick);
      }
      await late.sync(folder);
      const state = stateOf(late);
      expect(desks.map(stateOf)).toEqual([state, state, state]);

      const revisions = () => desks.map((desk) => state.map(({ id }) => desk.target(id).revision));
      const before = revisions();
      await exchange(folder, ...desks);
      expect([revisions(), reviewFiles(folder)]).toEqual([before, written]);
      for (const desk of [late, ...desks]) desk.restart();
    },
  );
  await fc.assert(converges, {
    seed: Number(process.env.PROPERTY_SEED ?? 8),
    numRuns: Number(process.env.PROPERTY_RUNS ?? 5),
  });
}, 900_000);

describe('a damaged file is reported, and loses nothing', () => {
  test.each([
    ['cut in a line', (text) => text.slice(0, -20), 'cut short'],
    ['cut after a line', (text) => text.replace(/.*\n$/, ''), 'cut short'],
    ['empty', () => '', 'cut short'],
    ['altered', (text) => text.replace('"rejected"', '"accepted"'), 'altered'],
  ])('%s', async (_name, damage, message) => {
    const [folder, [one, two]] = [scratchFolder(), await team()];
    one.review('a', { status: 'rejected', addNote: 'No.' });
    await one.sync(folder);
    const [path] = reviewFiles(folder);
    writeFileSync(path, damage(readFileSync(path, 'utf8')));
    expect(await two.sync(folder)).toMatchObject({
      received: 0,
      problems: [{ severity: 'error', message: expect.stringContaining(message) }],
    });
    expect(two.record('a').status).toBe('draft');
    await exchange(folder, one, two);
    expect(two.record('a').review).toMatchObject({ status: 'rejected', notes: [{ text: 'No.' }] });
  });

  test.each([
    ['speaks for another reviewer', (line) => line, 'speaks for "one"'],
    [
      'has an entry of a later release',
      (line) => line.replace('"verdict"', '"prophecy"'),
      'A newer one',
    ],
  ])('one that %s', async (_name, change, message) => {
    const [ours, folder, [one, two]] = [scratchFolder(), scratchFolder(), await team()];
    one.review('a', { status: 'accepted' });
    await one.sync(ours);
    const lines = [change(readFileSync(reviewFiles(ours)[0], 'utf8').split('\n')[1])];
    await writeReviewFile(folder, { reviewer: 'other', lines, at: new Date().toISOString() });
    expect((await two.sync(folder)).problems[0].message).toContain(message);
    expect(two.record('a').status).toBe('draft');
  });

  test('a shared folder that has gone is not made again', async () => {
    const [folder, one] = [join(scratchFolder(), 'shared'), await reviewer('one')];
    await one.sync(folder);
    rmSync(folder, { recursive: true });
    expect((await failureOf(() => one.sync(folder))).message).toContain('is not there');
  });
});

test('signatures are checked, and can be required', async () => {
  vi.stubEnv('WINNOW_HOME', scratchFolder());
  const [folder, [one, two, three]] = [
    scratchFolder(),
    await team(undefined, ['one', 'two', 'three']),
  ];
  const passphrase = 'a long passphrase';
  const { fingerprint, publicKey } = await one.run('createKey', { signer: 'one', passphrase });
  const heard = async (desk) => [
    (await desk.sync(folder)).problems.map(({ message }) => message),
    desk.record('a').status,
  ];
  one.review('a', { status: 'accepted' });
  await one.sync(folder);
  two.run('setTeamOptions', { requiresSignatures: true });
  expect(await heard(two)).toEqual([[expect.stringContaining('not signed')], 'draft']);

  const { written } = await one.sync(folder, { signer: 'one', fingerprint, passphrase });
  const [signed, signers] = [join(folder, written[0]), join(scratchFolder(), 'allowed_signers')];
  writeFileSync(signers, `one ${publicKey}\n`);
  const args = [
    '-Y',
    'verify',
    '-f',
    signers,
    '-I',
    'one',
    '-n',
    'winnow-reviews-v1',
    '-s',
    `${signed}.sig`,
  ];
  expect(String(execFileSync('ssh-keygen', args, { input: readFileSync(signed) }))).toContain(
    'Good',
  );
  await two.run('trustSigner', { signer: 'one', publicKey });
  expect(await heard(two)).toEqual([[], 'accepted']);

  three.run('setTeamOptions', { requiresSignatures: true });
  await three.run('revokeKey', { publicKey });
  expect(await heard(three)).toEqual([
    expect.arrayContaining([expect.stringContaining('revoked')]),
    'draft',
  ]);
  rmSync(`${signed}.sig`);
  expect((await heard(three))[0]).toContainEqual(expect.stringContaining('has not arrived'));
});

test.each([
  ['answer', { 'experiments/r.jsonl': jsonLines([said('a', 'Other words.'), capture('b')]) }],
  ['prompt', { [PACKET_PATH]: packet({ '/packet_prompt_text': 'Another prompt.' }) }],
])(
  'a verdict on another %s is shown, and applied only once the record is the same',
  async (_name, other) => {
    const [folder, files] = [scratchFolder(), { [PACKET_PATH]: packet(), ...corpusOf('a', 'b') }];
    const [one, two] = [
      await reviewer('one', files),
      await reviewer('two', { ...files, ...other }),
    ];
    one.review('a', { status: 'accepted', addLabels: ['fine'] });
    await one.sync(folder);
    expect(await two.sync(folder)).toMatchObject({ otherAnswer: 1, disputed: 0 });
    expect(two.record('a')).toMatchObject({
      status: 'draft',
      team: { verdicts: [{ reviewer: 'one', isOnOtherVersion: true, counts: false }] },
    });
    two.write(files);
    await two.import();
    expect([two.record('a').status, two.ids('has:other-answer')]).toEqual(['accepted', []]);
  },
);

test('a verdict on a record that is not here waits for it', async () => {
  const [folder, one, two] = [
    scratchFolder(),
    await reviewer('one'),
    await reviewer('two', corpusOf('b', 'c')),
  ];
  one.review('a', { status: 'rejected' });
  await one.sync(folder);
  expect((await two.sync(folder)).unmatched).toBe(1);
  two.write(corpusOf('a', 'b', 'c'));
  await two.import();
  expect([(await two.sync(folder)).unmatched, two.record('a').status]).toEqual([0, 'rejected']);
});

test("a teammate's acceptance passes this workspace's gate, or waits until it does", async () => {
  const files = {
    ...numberedPackets(1),
    'experiments/r.jsonl': jsonLines([capture('a', answering(0)), capture('b')]),
  };
  const broken = {
    'examples/p0.json': { ...files['examples/p0.json'], responder_agent_id: 'pilot' },
  };
  const [folder, one, two] = [
    scratchFolder(),
    await reviewer('one', files),
    await reviewer('two', { ...files, ...broken }),
  ];
  one.review('a', { status: 'accepted' });
  await exchange(folder, one, two);
  expect(two.record('a')).toMatchObject({
    status: 'draft',
    team: { refusal: expect.stringContaining('by one was not applied') },
  });
  two.write(files);
  await two.import();
  expect([two.record('a').status, two.ids('has:unapplied')]).toEqual(['accepted', []]);
});

test('a repair that rewrites what the responder said is refused', async () => {
  const [ours, folder, [one, two]] = [scratchFolder(), scratchFolder(), await team()];
  await repair(one, 'a', 'South.');
  await one.sync(ours);
  const other = await reviewer('one', {
    'experiments/r.jsonl': jsonLines([said('a', 'Forged.'), capture('b')]),
  });
  const entry = JSON.parse(
    readFileSync(reviewFiles(ours)[0], 'utf8')
      .split('\n')
      .find((line) => line.includes('"type":"repair"')),
  );
  const lines = [JSON.stringify({ ...entry, text: other.record('a').text })];
  await writeReviewFile(folder, { reviewer: 'one', lines, at: entry.at });
  await two.sync(folder);
  expect(two.record('a')).toMatchObject({
    revision: 1,
    team: { refusal: expect.stringContaining('never edited') },
  });
});

test('a verdict from before a repair is stale everywhere', async () => {
  const [folder, [one, two]] = [scratchFolder(), await team()];
  one.review('a', { status: 'accepted' });
  await repair(one, 'a', 'South.');
  await exchange(folder, one, two);
  expect(two.record('a')).toMatchObject({ status: 'draft', audit: 'stale' });
});

test('an undo reaches the team, and brings back what came with the file', async () => {
  const arrived = capture('a', { ...ACCEPTED, '/coordinator_review/accepted_for_training': false });
  const [folder, [one, two]] = [scratchFolder(), await team({ 'experiments/a.json': arrived })];
  const before = two.record('a').text;
  one.review('a', { status: 'rejected', flag: [LEAK] });
  await exchange(folder, one, two);
  one.run('undo');
  await exchange(folder, one, two);
  expect(two.record('a')).toMatchObject({ text: before, audit: 'arrived' });
});

test.each(['before', 'after'])(
  'a rejection that comes with the file %s a teammate accepts is a disagreement',
  async (when) => {
    const [folder, [one, two]] = [scratchFolder(), await team()];
    const turnDown = async () => {
      await two.writeBack();
      const refused = {
        ...two.value('a'),
        review_status: 'rejected',
        coordinator_review: capture().coordinator_review,
      };
      two.write({ 'experiments/r.jsonl': jsonLines([refused, ...capturesNamed('b', 'c')]) });
      await two.import();
    };
    two.review('a', { addNote: 'Early.' });
    if (when === 'before') await turnDown();
    one.review('a', { status: 'accepted' });
    await exchange(folder, one, two);
    if (when === 'after') await turnDown();
    // The file has dropped the note, and in one case the acceptance too.
    two.resolve('a', 'theirs');
    expect(two.record('a').eligibility.reasons[0].code).toBe('disputed');
    two.rule('a', { status: 'accepted' });
    expect(two.record('a').eligibility.tier).toBe('gold');
  },
);

test('a disagreement that was written back is settled for whoever imported that file, too', async () => {
  const [folder, [one, two]] = [scratchFolder(), await team()];
  one.review('a', { status: 'rejected', flag: [LEAK] });
  two.review('a', { status: 'accepted' });
  await exchange(folder, one, two);
  await one.writeBack();
  const late = await reviewer('late', { 'experiments/r.jsonl': one.read('experiments/r.jsonl') });
  one.rule('a', { status: 'accepted', clear: [LEAK] });
  await exchange(folder, one, late);
  expect(late.record('a').text).toBe(one.record('a').text);
  one.review('a', { status: 'draft' });
  expect(one.ids('is:disputed has:flag')).toEqual(['a']);
});

test("an undo takes back neither a teammate's identical label, nor a repair that they have worked on", async () => {
  const [folder, [one, two]] = [scratchFolder(), await team()];
  await repair(one, 'b', 'South.');
  for (const desk of [one, two]) desk.review('a', { addLabels: ['tone'] });
  await exchange(folder, one, two);
  two.review('b', { status: 'rejected' });
  await exchange(folder, one, two);
  one.run('undo');
  expect((await failureOf(() => one.run('undo'))).message).toContain('two has worked on "b"');
  await exchange(folder, one, two);
  expect([one.ids('label:tone'), two.ids('label:tone'), one.ids('status:rejected')]).toEqual([
    ['a'],
    ['a'],
    ['b'],
  ]);
});

test('giving the same verdict again does not take a disagreement off the record', async () => {
  const [folder, [one, two]] = [scratchFolder(), await team()];
  one.review('a', { flag: [LEAK] });
  two.review('a', { status: 'accepted' });
  await exchange(folder, one, two);
  for (const change of [{ status: 'accepted' }, { addNote: 'Still.' }]) {
    two.review('a', change);
    expect(two.record('a')).toMatchObject({ status: 'draft', team: { flags: [LEAK] } });
  }
});

test('a note that is written twice stands twice everywhere', async () => {
  const [folder, [one, two]] = [scratchFolder(), await team()];
  for (const addNote of ['Same', 'Other', 'Same']) one.review('a', { addNote });
  await exchange(folder, one, two);
  expect(two.record('a').review.notes.map(({ text }) => text)).toEqual(['Same', 'Other', 'Same']);
});
