import { hash } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Job } from '../job.ts';
import { recheckAll } from '../operations/recheck.ts';
import { Corpus, failureOf, scratchFolder } from '../testing/corpus.ts';
import { capture } from '../testing/fixtures.ts';
import { openWorkspace } from '../workspace.ts';
import { connect, connectToSnapshot, withValuesHidden } from './connection.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { COMMON_SORTS, pageStatements } from './pages.ts';
import { selectionCondition } from './query-sql.ts';
import { SLOTS } from './summaries.ts';

function openPlainly(path) {
  const database = new Sqlite(path);
  onTestFinished(() => database.close());
  return database;
}

test('the log shrinks again after a snapshot has made it grow', () => {
  const path = join(scratchFolder(), 'a.winnow');
  const db = connect(path);
  const megabytes = () => statSync(`${path}-wal`).size / 2 ** 20;
  const write = (bytes) =>
    db.unsynced(() => db.run('INSERT INTO filler VALUES (zeroblob(?))', bytes));
  db.exec('CREATE TABLE filler (bytes)');
  const snapshot = connectToSnapshot(path);
  write(150 * 2 ** 20);
  expect(megabytes()).toBeGreaterThan(150);
  snapshot.close();
  // The first commit copies the log to the file, and the second begins it anew.
  write(1);
  write(1);
  expect(megabytes()).toBeLessThanOrEqual(128);
  db.close();
});

test('a workspace is written ahead and fully synced', () => {
  const db = connect(join(scratchFolder(), 'a.winnow'));
  expect([
    ...db.column('PRAGMA journal_mode'),
    ...db.column('PRAGMA synchronous'),
    ...db.column('PRAGMA user_version'),
  ]).toEqual(['wal', 2, MIGRATIONS.length]);
  db.close();
});

test.each([1, 49, 50, 100, 137])(
  '%i rows are inserted as they are, whatever values they share',
  (count) => {
    const db = connect(join(scratchFolder(), 'a.winnow'));
    db.exec('CREATE TEMP TABLE tried (same, own, absent, nearly_same, bytes, same_text)');
    const rows = Array.from({ length: count }, (_, n) => [
      7,
      `row ${n}`,
      null,
      n === 99 ? '' : null,
      Buffer.of(n),
      "it's @column0 or ?",
    ]);
    expect(db.insertRows('INSERT INTO tried', rows)).toBe(count);
    expect(db.all('SELECT * FROM tried').map(Object.values)).toEqual(rows);
    db.close();
  },
);

test('a short transaction undoes a part that fails, and still sorts in files', () => {
  const db = connect(join(scratchFolder(), 'a.winnow'));
  const save = (name) => db.run('INSERT INTO settings VALUES (?, ?)', name, 'x'.repeat(200_000));
  // Removing a source leaves such a table.
  db.exec('CREATE TEMP TABLE left_over (key)');
  const tempStore = db.shortTransaction(() => {
    save('kept');
    expect(() => db.shortTransaction(() => ['undone', 'kept'].map(save))).toThrow('UNIQUE');
    return db.number('PRAGMA temp_store');
  });
  const names = db.column("SELECT name FROM settings WHERE name IN ('kept', 'undone')");
  expect([names, tempStore]).toEqual([['kept'], 0]);
  db.close();
});

test.each([
  [
    'a text file',
    (path) => writeFileSync(path, 'not a database, but long enough to have a header'),
    'not a Winnow workspace',
  ],
  [
    "another program's database",
    (path) => new Sqlite(path).exec('CREATE TABLE theirs (x)').close(),
    'not a Winnow workspace',
  ],
  [
    'a newer workspace',
    (path) => {
      connect(path).close();
      new Sqlite(path).exec('PRAGMA user_version = 999').close();
    },
    'newer Winnow',
  ],
])('%s is refused and left as it was', async (_name, make, message) => {
  const path = join(scratchFolder(), 'a.winnow');
  make(path);
  const before = readFileSync(path);
  expect((await failureOf(() => openWorkspace(path))).message).toContain(message);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('revisions are immutable, and the log is a chain that survives erasing a payload', async () => {
  const corpus = await Corpus.imported({ 'experiments/a.json': capture('a') });
  corpus.review('a', { status: 'rejected' });
  const database = openPlainly(corpus.workspacePath);
  for (const sql of [
    "UPDATE revisions SET author = 'x'",
    'DELETE FROM log',
    "UPDATE log SET payload = '{}'",
    "UPDATE log SET chain_hash = ''",
  ]) {
    expect(() => database.exec(sql)).toThrow(/immutable|append-only/);
  }
  database.exec('UPDATE log SET payload = NULL WHERE seq = 1');
  const entries = database.prepare('SELECT * FROM log ORDER BY seq').all();
  expect(entries.map(({ payload }) => payload && JSON.parse(payload).action)).toEqual([
    null,
    'verdict',
  ]);
  for (const [index, { payload, payload_hash, chain_hash }] of entries.entries()) {
    if (payload) expect(payload_hash).toBe(hash('sha256', payload));
    expect(chain_hash).toBe(hash('sha256', (entries[index - 1]?.chain_hash ?? '') + payload_hash));
  }
});

test('stored findings are refreshed when the rules have changed', async () => {
  const corpus = await Corpus.imported({
    'experiments/a.json': capture('a', { '/isolation/fork_context': true }),
  });
  corpus.restart();
  openPlainly(corpus.workspacePath).exec(
    "UPDATE records SET errors = 0; UPDATE settings SET value = 'older rules'",
  );
  await recheckAll(corpus.workspace, new Job());
  expect(corpus.ids('has:error')).toEqual(['a']);
});

describe('a page is read in order from an index, with no sorting', () => {
  function plans(selection, column) {
    const corpus = new Corpus();
    const where = selectionCondition({ query: '', ...selection }, corpus.workspace.fields);
    const database = openPlainly(corpus.workspacePath);
    const pages = [undefined, { value: 'x', key: 1 }].flatMap((from) =>
      [true, false].map((descending) => ({ where, column, descending, from })),
    );
    return pages
      .flatMap((page) => pageStatements(page))
      .map(({ sql, parameters }) =>
        database
          .prepare(`EXPLAIN QUERY PLAN ${withValuesHidden(sql)}`)
          .all(...parameters, { limit: 1, skip: 0 })
          .map(({ detail }) => detail)
          .join('; '),
      );
  }

  test('sorted by a reading', () => {
    for (const plan of plans({ kind: 'responder-output', view: '-is:missing' }, 1))
      expect(plan).toMatch(
        /^SEARCH s USING (COVERING )?INDEX path_values_\w+ending \(path_id=[^;]*; SEARCH r USING INTEGER PRIMARY KEY[^;]*$/,
      );
  });

  test.each([...COMMON_SORTS, ...SLOTS])('sorted by %s', (column) => {
    for (const plan of plans({ kind: 'responder-output', view: '-is:missing' }, column)) {
      expect(plan).toMatch(new RegExp(`^SEARCH r USING INDEX records_by_${column} \\([^;]*$`));
    }
  });

  test.each([
    ['responder-output', 'is:unaudited -is:missing', 'records_unaudited'],
    ['responder-output', 'is:audited -is:missing', 'records_audited'],
    ['responder-output', 'has:error -is:missing', 'records_with_errors'],
    ['responder-output', 'has:evidence -is:missing', 'records_with_evidence'],
    ['responder-output', 'status:rejected -is:missing', 'records_with_status'],
    ['responder-output', 'responder:keeper lane:packet_only reviewer:x', 'records_by_id'],
    [undefined, '', 'all_records_in_order'],
    [undefined, 'is:conflicted', 'records_conflicted'],
    [undefined, 'is:missing', 'records_missing'],
    [undefined, 'is:unwritten -is:missing', 'records_unwritten'],
  ])('%s with "%s" uses %s', (kind, view, index) => {
    for (const plan of plans({ kind, view }, 'id'))
      expect(plan).toMatch(new RegExp(`INDEX ${index}\\b[^;]*$`));
  });
});
