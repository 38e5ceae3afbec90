// Kills the real command line at a chosen point of a job, and checks what is left. Its measure is a
// run that was not killed: each file and record must be as before that run or as after it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  globSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { listBackups } from '../../electron/engine/files/backup-folder.ts';
import { Job } from '../../electron/engine/job.ts';
import { checkWorkspace } from '../../electron/engine/operations/upkeep/doctor.ts';
import { inFirstFormat } from '../../electron/engine/testing/first-format.ts';
import { accepted, jsonLines, linkedFiles } from '../../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../../electron/engine/testing/folders.ts';
import { copyReleased } from '../../electron/engine/testing/released.ts';
import { openWorkspace } from '../../electron/engine/workspace.ts';
import { PROJECT } from './launch.ts';

const SWITCH = pathToFileURL(join(import.meta.dirname, 'kill-switch.js')).href;
const NOTE = 'kb/notes/tuning-only-goes-one-way.md';
const REMOVED = 'zqxjkvw';
const REMOVED_FILE = 'corpus/experiments/private.jsonl';
const rows = (name, count) =>
  jsonLines(Array.from({ length: count }, (_, n) => accepted(`${name}${n}`)));

/** Each prepares a folder in which a record has an acknowledged rejection, and gives the command to kill. */
export const JOBS = {
  import(folder) {
    writeFiles(folder, { 'corpus/experiments/more.jsonl': rows('m', 1200) });
    return ['import', 'corpus'];
  },
  // It is long enough to do without an index, and its last rows are long enough to be indexed later.
  'large-import'(folder) {
    const answer = (n) => (n < 5900 ? `A${n}` : `A${n} ${'and so on '.repeat(450)}`);
    const chats = Array.from({ length: 6000 }, (_, n) => ({
      prompt: `Q${n}`,
      completion: answer(n),
    }));
    writeFiles(folder, { 'corpus/chats.jsonl': jsonLines(chats) });
    return ['import', 'corpus'];
  },
  verdict: () => ['review', 'r1', '--reviewer', 'a', '--status', 'rejected', '--label', 'dull'],
  'write-back'(_folder, winnow) {
    winnow(['bulk', 'id:1 kind:responder-output', '--reviewer', 'a', '--status', 'rejected']);
    return ['write-back'];
  },
  'undo-write-back'(folder, winnow) {
    winnow(JOBS['write-back'](folder, winnow));
    return ['write-back', '--undo'];
  },
  publication(folder, winnow) {
    cpSync(join(PROJECT, 'resources/sample/kb'), join(folder, 'kb'), { recursive: true });
    const { id } = JSON.parse(winnow(['kb', 'revise', NOTE, '--json']).stdout);
    return [
      'kb',
      'publish',
      id,
      '--approve',
      JSON.parse(winnow(['kb', 'diff', id, '--json']).stdout).key,
    ];
  },
  migration(folder) {
    renameSync(
      inFirstFormat(join(folder, 'w.winnow'), join(folder, 'old.winnow')),
      join(folder, 'w.winnow'),
    );
    return ['list', '--count'];
  },
  upgrade(folder) {
    copyReleased(join(folder, 'w.winnow'), join(folder, 'corpus'));
    return ['list', '--count'];
  },
  export(_folder, winnow) {
    winnow(['export', 'out', 'id:r1']);
    return ['export', 'out'];
  },
  remove(folder, winnow) {
    writeFiles(folder, { [REMOVED_FILE]: rows(REMOVED, 50) });
    for (const args of [['import', 'corpus'], ['backup'], ['backup']]) winnow(args);
    assert.equal(filesHoldingRemoved(folder).length, 3);
    return ['remove', REMOVED_FILE, '--yes'];
  },
};

function filesHoldingRemoved(folder) {
  const backups = readdirSync(join(folder, 'w.winnow.backups'));
  const paths = [
    ...globSync('w.winnow{,-wal}', { cwd: folder }),
    ...backups.map((name) => `w.winnow.backups/${name}`),
  ];
  return paths.filter((path) => readFileSync(join(folder, path)).includes(REMOVED));
}

/** A killed removal always leaves a backup, and running it again leaves only a clean one. */
function finishRemoval(folder, runAgain) {
  const workspace = join(folder, 'w.winnow');
  assert.notEqual(listBackups(workspace).length, 0);
  const { status, stderr } = runAgain();
  // A kill after the last step leaves nothing to remove.
  assert.ok(status === 0 || stderr.includes('Nothing in this workspace came from'), stderr);
  assert.deepEqual(filesHoldingRemoved(folder), []);
  assert.equal(listBackups(workspace).length, 1);
}

/** Files that hold the time are known by being there and whole. */
function filesIn(folder) {
  const paths = globSync('{corpus,kb,out}/**', { cwd: folder }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  const digestOf = (path) =>
    hash('sha1', readFileSync(join(folder, path), 'utf8').replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, ''));
  return new Map(
    paths.map((path) => [path, /^out\/(README|manifest)/.test(path) ? 'dated' : digestOf(path)]),
  );
}

async function recordsIn(folder, wasKilled) {
  using workspace = openWorkspace(join(folder, 'w.winnow'));
  const { store } = workspace;
  const { checks } = await checkWorkspace(workspace, { repairs: false }, { job: new Job() });
  const problems = checks
    .filter(({ name }) => !(name === 'removal' && wasKilled))
    .flatMap((each) => each.problems);
  assert.deepEqual(problems, []);
  const records = store.lists
    .keys({ sql: '1', parameters: [] })
    .map((key) => store.records.get(key));
  return new Map(
    records.map((each) => [
      `record ${each.id}`,
      `${each.status} ${each.hash} ${each.sourceHash} ${each.conflicted}`,
    ]),
  );
}

const stateOf = async (folder, { wasKilled = false } = {}) =>
  new Map([...filesIn(folder), ...(await recordsIn(folder, wasKilled))]);

export async function prepareJob(name, scratch) {
  const [folder, pristine] = ['work', 'pristine'].map((each) => join(scratch, name, each));
  const winnow = (args, { env, ...options } = {}) =>
    spawnSync(process.execPath, ['--import', SWITCH, join(PROJECT, 'bin/winnow.js'), ...args], {
      ...{ cwd: folder, encoding: 'utf8', killSignal: 'SIGKILL', ...options },
      env: {
        ...process.env,
        WINNOW_HOME: join(folder, 'home'),
        WINNOW_WORKSPACE: 'w.winnow',
        ...env,
      },
    });
  const reset = () => {
    rmSync(folder, { recursive: true });
    cpSync(pristine, folder, { recursive: true });
  };
  writeFiles(join(folder, 'corpus'), {
    ...linkedFiles(),
    'experiments/r.jsonl': rows('r', 200),
    'experiments/s.jsonl': rows('s', 20),
  });
  winnow(['import', 'corpus']);
  assert.equal(winnow(['review', 'r0', '--reviewer', 'a', '--status', 'rejected']).status, 0);
  const args = JOBS[name](folder, winnow);
  cpSync(folder, pristine, { recursive: true });
  const before = await stateOf(folder);

  const timed = (command) => {
    const start = performance.now();
    return { ...winnow(command), milliseconds: performance.now() - start };
  };
  reset();
  const [startUp, whole] = [timed(['--version']).milliseconds, timed(args)];
  assert.equal(whole.status, 0, whole.stderr);
  const [calls, after] = [JSON.parse(whole.stderr.split('\n').at(-1)), await stateOf(folder)];

  /** `how` is `file`, `database` or `clock`, and `when` runs from 0 to 1. Tells whether the kill came in time. */
  return async function killAt(how, when) {
    reset();
    const killed =
      how === 'clock'
        ? winnow(args, {
            timeout: Math.ceil(startUp + when * Math.max(0, whole.milliseconds - startUp)),
          })
        : winnow(args, { env: { KILL_AT: `${how} ${1 + Math.floor(when * calls[how])}` } });
    const left = await stateOf(folder, { wasKilled: true });
    const isAcknowledged = killed.stdout !== '';
    // An export that replaces another is absent for the moment between two renames.
    const expected = [...before.keys(), ...left.keys()].filter(
      (key) => !key.startsWith('out/') || existsSync(join(folder, 'out')),
    );
    for (const key of expected)
      assert.ok(
        left.get(key) === after.get(key) || (!isAcknowledged && left.get(key) === before.get(key)),
        `${key} is neither as before nor as after`,
      );
    assert.match(left.get(name === 'upgrade' ? 'record rejected' : 'record r0'), /^rejected/);
    if (existsSync(join(folder, 'out'))) assert.equal(winnow(['verify', 'out']).status, 0);

    if (name === 'remove') finishRemoval(folder, () => winnow(args));
    else {
      const again = winnow(args);
      assert.equal(again.status, 0, again.stderr);
    }
    assert.deepEqual(await stateOf(folder), after);
    assert.deepEqual(
      globSync(['.*.tmp', 'corpus/**/.*.tmp', 'kb/notes/.*.tmp'], { cwd: folder }),
      [],
    );
    return killed.signal === 'SIGKILL';
  };
}
