import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { capture, jsonLines, linkedFiles, pretty } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { CLI, expect, parseLines, readLines, test, turn, turnFile } from './support/test.ts';

const CAPTURES = 'kind:responder-output';

test('validate reports only on the named path, by line and column', ({ winnow, sample, home }) => {
  const file = join(sample, turnFile(21));
  const { status, json } = winnow(['validate', file, '--json']);
  expect([status, json()]).toMatchObject([1, { records: 1, errors: 1, warnings: 0 }]);
  const [{ path, line, column, ...rest }] = json().findings;
  expect(rest).toEqual({
    pointer: '/isolation/fork_context',
    rule: 'schema',
    severity: 'error',
    message: expect.any(String),
  });
  expect([
    path,
    readFileSync(file, 'utf8')
      .split('\n')
      [line - 1].slice(column - 1),
  ]).toEqual([turnFile(21), '"false",']);
  expect(winnow(['validate', file]).stdout).toMatch(
    new RegExp(`^${path}:${line}:${column}: error: .+ \\[schema\\]\n`),
  );
  expect(
    winnow(['validate', '-', '--root', sample], { input: readFileSync(join(sample, turnFile(1))) })
      .status,
  ).toBe(0);
  expect(existsSync(home)).toBe(false);
});

test('the sample has the faults that it says it has, and no other', ({ winnow, sample }) => {
  const nameOf = (path) =>
    /\d+|bundle|coverage|calibration|manifest|notes|procedures|chat|enquiries|interviews/.exec(
      path,
    );
  const findings = winnow(['validate', sample, '--json'])
    .json()
    .findings.map(({ path, severity, rule }) => `${nameOf(path)} ${severity} ${rule}`);
  expect(findings).toEqual([
    'chat error empty-turn',
    'chat warning role-order',
    'calibration warning calibration-overdue',
    'manifest warning manifest-signed',
    '2026 error GH-07',
    'enquiries error schema',
    'bundle warning appraisal-missing',
    ...Array(5).fill('bundle error ref-exists'),
    '05 error schema',
    '09 error raw-equals-parsed',
    '11 warning raw-leak-marker',
    '11 warning leak-flags-clear',
    '13 warning schema',
    '13 warning undeclared-intervention',
    '16 warning raw-is-json',
    '20 warning leak-flags-clear',
    '21 error schema',
    '22 warning raw-equals-parsed',
    ...Array(3).fill('interviews warning verbatim'),
    'interviews error verbatim',
    'notes error schema',
    'notes warning link-exists',
    'procedures error schema',
    'coverage warning coverage-weak-review',
  ]);
});

test('import, list, review, show, write-back and export work together', ({
  winnow,
  sample,
  folder,
}) => {
  const run = (...args) => winnow([...args, '-w', 'team.winnow']);
  expect(run('import', sample, '--json').json()).toMatchObject({
    added: 271,
    updated: 0,
    unchanged: 0,
    conflicts: 0,
    unreadable: 0,
    findings: [],
  });
  expect(
    winnow(['list', CAPTURES, '--count'], { env: { WINNOW_WORKSPACE: 'team.winnow' } }).stdout,
  ).toBe('26\n');
  expect(
    parseLines(run('list', `-status:draft ${CAPTURES}`, '--limit', '1', '--json').stdout),
  ).toMatchObject([
    {
      id: turn(4),
      kind: 'responder-output',
      status: 'accepted',
      path: turnFile(4),
      errors: 0,
      warnings: 0,
    },
  ]);

  const refused = run(
    'review',
    turn(1),
    '--reviewer',
    'b',
    '--status',
    'accepted',
    '--flag',
    'raw_state_soup',
  );
  expect([refused.status, refused.stdout, refused.stderr]).toEqual([
    1,
    '',
    expect.stringContaining('Raw state'),
  ]);
  const reviewed = run(
    'review',
    turn(4),
    '--reviewer',
    'b',
    '--status',
    'rejected',
    '--flag',
    'raw_state_soup',
    '--note',
    '-no-',
    '--label',
    'x',
    '--json',
  );
  expect(reviewed.json()).toEqual(run('show', turnFile(4), '--json').json());
  expect(reviewed.json()).toMatchObject({
    id: turn(4),
    status: 'rejected',
    revision: 2,
    findings: [{ rule: 'leak-flags-clear' }],
    history: [{}, { author: 'b' }],
  });

  expect(run('write-back', '--diff').stdout).toContain('\n+  "review_status": "rejected",\n');
  expect(run('write-back', '--json').json()).toMatchObject({ written: 1, conflicts: 0 });
  expect(run('show', turn(4), '--source').bytes).toEqual(readFileSync(join(sample, turnFile(4))));

  const mixed = run('export', 'out', '--include-draft', '--json');
  expect([mixed.status, mixed.json().rows, mixed.stderr, existsSync(join(folder, 'out'))]).toEqual([
    1,
    0,
    expect.stringContaining('--mix-lanes'),
    false,
  ]);
  const { rows, excluded, splits } = run(
    'export',
    'out',
    '--include-draft',
    '--mix-lanes',
    '--split',
    'train=0.5,test=0.5',
    '--seed',
    '1',
    '--json',
  ).json();
  expect([rows, excluded, splits.train + splits.test]).toEqual([9, 17, 9]);
  expect(readLines(join(folder, 'out/data/test.jsonl'))).toHaveLength(splits.test);
  expect(readdirSync(join(folder, 'out'))).toEqual([
    '.gitattributes',
    'README.md',
    'data',
    'excluded.jsonl',
    'manifest.json',
  ]);
});

test('a query or a note may begin with a dash, and options may stand before the command', ({
  winnow,
  imported: _,
}) => {
  winnow(['review', turn(1), '--reviewer', 'b', '--note', '-wobbly']);
  const counts = ['wobbly', '-wobbly', '-has:error'].map(
    (query) => winnow(['list', query, CAPTURES, '--count']).stdout,
  );
  expect(counts).toEqual(['1\n', '25\n', '23\n']);
  expect(winnow(['--json', 'show', turn(1)]).json().review.notes[0].text).toBe('-wobbly');
});

test('a conflict exits 1, and is shown and settled without the window', ({
  winnow,
  sample,
  imported: _,
}) => {
  winnow(['review', turn(1), '--reviewer', 'b', '--status', 'rejected']);
  writeFiles(sample, {
    [turnFile(1)]: readFileSync(join(sample, turnFile(1)), 'utf8').replace(
      'synthetic-',
      'renamed-',
    ),
  });
  expect([winnow(['write-back']).status, winnow(['import', sample]).status]).toEqual([1, 1]);
  expect(winnow(['resolve', turn(1)]).stdout).toMatch(/^\+.*renamed-/m);
  winnow(['resolve', turn(1), '--keep', 'merge']);
  expect(winnow(['write-back', '--json']).json()).toMatchObject({ written: 1, conflicts: 0 });
});

test('an id in two roots is refused with the candidates, until --root chooses', ({
  winnow,
  sample,
  folder,
}) => {
  cpSync(sample, join(folder, 'second'), { recursive: true });
  winnow(['import', sample, 'second']);
  const { status, stderr } = winnow(['show', turn(1)]);
  expect([status, stderr.includes(sample), stderr.includes(join(folder, 'second'))]).toEqual([
    1,
    true,
    true,
  ]);
  expect(winnow(['show', turn(1), '--root', 'second', '--json']).json().root).toBe(
    join(folder, 'second'),
  );
});

test('--root narrows a list, an export and a write-back to that root', ({
  winnow,
  sample,
  folder,
}) => {
  cpSync(sample, join(folder, 'second'), { recursive: true });
  winnow(['import', sample, 'second']);
  winnow(['review', turn(4), '--root', 'second', '--reviewer', 'b', '--status', 'rejected']);
  expect(winnow(['list', CAPTURES, '--count', '--root', 'second']).stdout).toBe('26\n');
  expect(winnow(['export', 'out', '--root', 'second', '--json']).json().rows).toBe(6);
  expect(winnow(['write-back', '--root', sample, '--json']).json().written).toBe(0);
  expect(winnow(['list', '--root', folder]).status).toBe(1);
});

test('wrong usage exits 2 with a message, and no stack trace without --debug', ({ winnow }) => {
  const attempts = [
    ['frobnicate'],
    ['validate', 'nowhere'],
    ['list', '--frob'],
    ['list', 'status:('],
    ['list', '--limit', 'many'],
    ['list', '-w', 'mistyped.winnow'],
    ['review', 'x', '--status', 'accepted'],
    ['review', 'x', '--reviewer', 'b', '--status', 'fine'],
    ['export', 'out', '--lane', 'packet_only', '--mix-lanes'],
    ['export', 'out', '--split', 'half'],
  ];
  for (const args of attempts) {
    const { status, stdout, stderr } = winnow(args);
    expect([status, stdout, stderr !== '', /^\s+at /m.test(stderr)], args.join(' ')).toEqual([
      2,
      '',
      true,
      false,
    ]);
  }
  expect(winnow(['validate', 'nowhere', '--debug']).stderr).toMatch(/^\s+at /m);
});

test('"open" without a display says so', ({ winnow }) => {
  test.skip(process.platform !== 'linux', 'Only Linux can be without a display.');
  const { status, stderr } = winnow(['open'], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
  expect([status, stderr]).toEqual([2, expect.stringContaining('no display')]);
});

test('record text cannot steer a terminal, and --source is still exact', ({ winnow, folder }) => {
  const source = Buffer.from(
    `\uFEFF${pretty(capture('a', {}, { '/spoken_text': '\u001b[2J\u009b' }))}`,
    'utf16le',
  );
  winnow([
    'import',
    writeFiles(join(folder, 'c'), { ...linkedFiles(), 'experiments/a.json': source }),
  ]);
  expect(winnow(['show', 'a']).stdout).toContain('Says: \\u001b[2J\\u009b');
  expect(winnow(['show', 'a', '--source']).bytes).toEqual(source);
});

test('a closed pipe ends quietly', ({ winnow, folder, home }) => {
  test.skip(process.platform === 'win32', 'It needs a POSIX shell.');
  const rows = jsonLines(
    Array.from({ length: 1200 }, (_, index) => capture(`a-long-name-that-fills-the-pipe-${index}`)),
  );
  winnow([
    'import',
    writeFiles(join(folder, 'c'), { ...linkedFiles(), 'experiments/a.jsonl': rows }),
  ]);
  const script = 'set -o pipefail; "$0" "$1" list --json | head -n 1';
  const { status, stderr } = spawnSync('bash', ['-c', script, process.execPath, CLI], {
    env: { ...process.env, WINNOW_HOME: home },
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([0, '']);
});

test("the command runs when started by the system's own Node", ({ sample, home }) => {
  const PATH = process.env.PATH.split(delimiter)
    .filter((entry) => !entry.includes('node_modules'))
    .join(delimiter);
  const { status, stdout } = spawnSync('node', [CLI, 'import', sample], {
    env: { ...process.env, PATH, WINNOW_HOME: home },
    encoding: 'utf8',
  });
  expect([status, stdout]).toEqual([0, expect.stringContaining('271 added')]);
});
