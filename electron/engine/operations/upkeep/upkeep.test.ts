import {
  closeSync,
  globSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { listBackups, newBackupPath } from '../../files/backup-folder.ts';
import { Job } from '../../job.ts';
import { decompress, pack } from '../../store/packed-text.ts';
import { Corpus, failureOf, inDatabase, runOnce } from '../../testing/corpus.ts';
import { capture, jsonLines, PACKET_PATH, said } from '../../testing/fixtures.ts';
import { capturesNamed } from '../../testing/team.ts';
import { openWorkspace } from '../../workspace.ts';
import { isBackupDue } from './backup-schedule.ts';
import { addRotatingBackup, backUp } from './backups.ts';

const restoreBackup = async (path, backup) =>
  (await runOnce('restoreWorkspace', { backup }, path)).kept;
const caller = () => ({ author: 'a', job: new Job() });

async function reviewed() {
  const corpus = await Corpus.holding(capturesNamed('a', 'b'));
  corpus.review('a', { status: 'rejected' });
  return corpus;
}

function tamper(corpus, sql, ...parameters) {
  const database = new Sqlite(corpus.workspacePath);
  const guards = database.prepare(
    "SELECT name FROM sqlite_schema WHERE type = 'trigger' AND name NOT LIKE 'tally%'",
  );
  for (const name of guards.pluck().all()) database.exec(`DROP TRIGGER ${name}`);
  database.prepare(sql).run(...parameters);
  database.close();
}

/** Ruins a table that opening the workspace does not read. */
function damage(corpus) {
  corpus.restart();
  const page = inDatabase(corpus, "SELECT rootpage FROM sqlite_schema WHERE name = 'recipes'");
  writeFileSync(
    corpus.workspacePath,
    readFileSync(corpus.workspacePath).fill(0xff, (page - 1) * 16384, page * 16384),
  );
}

const remove = (corpus, path) => corpus.run('removeSource', { source: path });

const failed = async (corpus, repairs = false) =>
  (await corpus.run('checkWorkspace', { repairs })).checks
    .filter(({ problems }) => problems.length > 0)
    .map(({ name }) => name);

describe('the doctor', () => {
  test.each([
    ['log', `UPDATE log SET payload = replace(payload, 'rejected', 'accepted')`],
    ['log', 'DELETE FROM log WHERE seq = 1'],
    ['log', 'UPDATE log SET payload = NULL WHERE record_key IS NOT NULL'],
    ['texts', 'UPDATE revisions SET body = ? WHERE number = 2', pack('{}')],
    ['texts', 'DELETE FROM revisions WHERE number = 2'],
    ['texts', `UPDATE entries SET line = replace(line, 'rejected', 'accepted')`],
  ])('finds damage to the %s: %s', async (name, sql, ...parameters) => {
    const corpus = await reviewed();
    expect(await failed(corpus)).toEqual([]);
    tamper(corpus, sql, ...parameters);
    expect(await failed(corpus)).toEqual([name]);
  });

  test.each([
    'UPDATE tallies SET total = total + 1',
    `UPDATE records SET status = 'accepted' WHERE status = 'rejected'`,
    'DELETE FROM search WHERE rowid IN (SELECT key FROM records)',
  ])('finds and repairs an index after %s', async (sql) => {
    const corpus = await reviewed();
    const counts = async () => [
      await corpus.run('countRecords', { query: '' }),
      corpus.ids('wick status:rejected'),
    ];
    const before = await counts();
    tamper(corpus, sql);
    expect([await failed(corpus), await failed(corpus, true), await counts()]).toEqual([
      ['indexes'],
      [],
      before,
    ]);
  });
});

describe('backups', () => {
  test('are due once a day after a change, and the last three are kept', async () => {
    const corpus = await reviewed();
    let hours = 0;
    using workspace = openWorkspace(
      corpus.workspacePath,
      () => new Date(Date.now() + hours * 3_600_000),
    );
    const made = [];
    for (hours of [0, 2, 10, 30, 60, 90, 120, 150]) {
      if (hours !== 90) corpus.review('b', { addNote: `At ${hours}` });
      if (isBackupDue(workspace))
        made.push((await addRotatingBackup(workspace, 'automatic', new Job())) && hours);
    }
    expect([made, listBackups(corpus.workspacePath).length]).toEqual([[2, 30, 60, 120, 150], 3]);
    await backUp(workspace, {}, caller());
    expect(listBackups(corpus.workspacePath)).toHaveLength(4);
  });

  test('restoring shows in a workspace that is open, and keeps what it replaces', async () => {
    const corpus = await reviewed();
    const backup = await backUp(
      corpus.workspace,
      { path: join(corpus.scratch, 'copy.winnow') },
      caller(),
    );
    expect((await failureOf(() => backUp(corpus.workspace, { path: backup }, caller()))).code).toBe(
      'refused',
    );
    corpus.review('b', { status: 'accepted' });
    const kept = await restoreBackup(corpus.workspacePath, backup);
    expect([corpus.ids('is:audited'), await failed(corpus)]).toEqual([['a'], []]);
    await restoreBackup(corpus.workspacePath, kept);
    expect(corpus.ids('is:audited')).toEqual(['a', 'b']);
  });

  test.each([0, 16384 * 3])(
    'a workspace that is damaged at byte %i is set aside, and a damaged backup is refused',
    async (at) => {
      const corpus = await reviewed();
      const backup = await corpus.run('backUp');
      corpus.restart();
      const descriptor = openSync(corpus.workspacePath, 'r+');
      writeSync(descriptor, Buffer.alloc(16384 * 4, 0xff), { position: at });
      closeSync(descriptor);
      const damaged = readFileSync(corpus.workspacePath);

      const kept = await restoreBackup(corpus.workspacePath, backup);
      expect([readFileSync(kept).equals(damaged), corpus.ids('status:rejected')]).toEqual([
        true,
        ['a'],
      ]);
      expect((await failureOf(() => restoreBackup(corpus.workspacePath, kept))).message).toContain(
        'cannot be restored',
      );
      expect(await failed(corpus)).toEqual([]);
    },
  );

  test('restoring waits for a program that is writing', async () => {
    const corpus = await reviewed();
    const backup = await corpus.run('backUp');
    corpus.review('b', { status: 'rejected' });
    const writer = new Sqlite(corpus.workspacePath).exec('BEGIN IMMEDIATE');
    setTimeout(() => writer.close(), 700);
    await restoreBackup(corpus.workspacePath, backup);
    expect(corpus.ids('status:rejected')).toEqual(['a']);
  });

  test('a damaged workspace costs no sound backup, by a backup or by a removal', async () => {
    const corpus = await reviewed();
    await corpus.run('backUp');
    const sound = listBackups(corpus.workspacePath);
    damage(corpus);
    await expect(corpus.run('backUp')).rejects.toThrow('the workspace is damaged');
    await expect(remove(corpus, corpus.path(PACKET_PATH))).rejects.toThrow('it is damaged');
    expect(listBackups(corpus.workspacePath)).toEqual(sound);
  });

  test('a link to a workspace has the same backups, and a text file is never restored over', async () => {
    const corpus = await reviewed();
    const [backup, link] = [await corpus.run('backUp'), join(corpus.scratch, 'link.winnow')];
    symlinkSync(corpus.workspacePath, link);
    expect(listBackups(link)).toHaveLength(1);
    await expect(restoreBackup(corpus.path(PACKET_PATH), backup)).rejects.toThrow(
      'not a Winnow workspace',
    );
    expect(corpus.read(PACKET_PATH)).toContain('packet_id');
  });

  test('another database is never restored over', async () => {
    const corpus = await reviewed();
    const theirs = join(corpus.scratch, 'theirs.db');
    new Sqlite(theirs).exec('CREATE TABLE theirs (x)').close();
    const [before, backup] = [readFileSync(theirs), await corpus.run('backUp')];
    expect((await failureOf(() => restoreBackup(theirs, backup))).message).toContain(
      'not a Winnow workspace',
    );
    expect(readFileSync(theirs).equals(before)).toBe(true);
  });
});

describe('removing a source', () => {
  const SECRET = 'zqxjkvwzqxjkvw';
  const filesHolding = ({ scratch }, bytes) =>
    globSync(['*.winnow*', '*.backups/*'], { cwd: scratch }).filter(
      (path) =>
        statSync(join(scratch, path)).isFile() && readFileSync(join(scratch, path)).includes(bytes),
    );

  test('leaves no byte of it in the workspace or its backups, and the rest whole', async () => {
    const corpus = await reviewed();
    const path = `experiments/${SECRET}.jsonl`;
    const rows = [said(SECRET, SECRET), capture('other')];
    corpus.write({ [path]: jsonLines(rows) });
    await corpus.import();
    const block = inDatabase(corpus, 'SELECT body FROM text_blocks ORDER BY rowid DESC');
    expect(decompress(block).includes(SECRET)).toBe(true);
    corpus.review(SECRET, { status: 'accepted', addNote: SECRET, addLabels: [SECRET] });
    corpus.run('pick', { ...corpus.target('b'), other: corpus.target(SECRET), outcome: 'better' });
    corpus.run('keepNoteDraft', { ...corpus.keyOf(SECRET), text: SECRET });
    await corpus.run('countRecords', { query: '$.parsed_output.spoken_text:*' });
    const change = { addLabels: [`${SECRET}-too`] };
    await corpus.run('reviewInBulk', { selection: { query: SECRET }, change });
    const { folder } = await corpus.export({ query: SECRET });
    await corpus.run('backUp');
    expect([SECRET, block].map((bytes) => filesHolding(corpus, bytes).length > 1)).toEqual([
      true,
      true,
    ]);

    const removal = await corpus.run('removeSource', { source: corpus.path(path) });
    expect(removal).toMatchObject({
      files: 1,
      records: 2,
      backups: 1,
      elsewhere: expect.arrayContaining([`The export in ${folder}`]),
    });
    expect([SECRET, block].flatMap((bytes) => filesHolding(corpus, bytes))).toEqual([]);
    expect([
      await failed(corpus),
      corpus.ids('kind:responder-output'),
      corpus.record('a').audit,
    ]).toEqual([[], ['a', 'b'], 'here']);
    expect(corpus.read(path)).toBe(jsonLines(rows));
    expect(listBackups(corpus.workspacePath)).toHaveLength(1);
  });

  test('takes a record that has moved out of the file, since its history has the text', async () => {
    const corpus = await Corpus.imported({ 'experiments/old.json': said('a', SECRET) });
    rmSync(corpus.path('experiments/old.json'));
    corpus.write({ 'experiments/clean.json': said('a', 'Nothing.') });
    await corpus.import();
    const request = { source: corpus.path('experiments/old.json'), includesMoved: true };
    expect((await corpus.run('removeSource', request)).records).toBe(1);
    expect([corpus.ids('kind:responder-output'), await failed(corpus)]).toEqual([[], []]);
  });

  test('takes the records that came wrapped in an export', async () => {
    const { folder } = await (await reviewed()).export({ format: 'records', allRecords: true });
    const corpus = new Corpus();
    const { added } = await corpus.run('importFiles', {
      paths: [join(folder, 'data/train.jsonl')],
    });
    expect([
      (await remove(corpus, join(folder, 'data/train.jsonl'))).records,
      corpus.ids(''),
    ]).toEqual([added, []]);
  });

  test('leaves a later verdict waiting to be sent', async () => {
    const corpus = await Corpus.imported({
      'experiments/a.json': capture('a'),
      'experiments/b.json': capture('b'),
    });
    corpus.review('a', { status: 'rejected' });
    corpus.run('setSharedFolder', { path: join(corpus.scratch, 'shared') });
    await corpus.run('sync');
    await remove(corpus, corpus.path('experiments/a.json'));
    corpus.review('b', { status: 'rejected' });
    expect(corpus.run('readSyncState').unsent).toBe(1);
  });

  test('takes a whole root, and what referred to a removed file is checked again', async () => {
    const corpus = await reviewed();
    await corpus.run('removeSource', { source: corpus.path(PACKET_PATH) });
    expect(corpus.record('a').audit).toBe('stale');
    writeFileSync(newBackupPath(corpus.workspacePath, 'damaged'), SECRET);
    await corpus.run('removeSource', {
      source: corpus.run('listRoots')[0].id,
      deletesSetAside: true,
    });
    expect([
      corpus.ids(''),
      corpus.run('listRoots'),
      filesHolding(corpus, SECRET),
      await failed(corpus),
    ]).toEqual([[], [], [], []]);
    expect(await corpus.import()).toMatchObject({ added: 6, conflicts: 0 });
  });
});
