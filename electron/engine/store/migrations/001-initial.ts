// Frozen once released: a later change to the format is a new migration.
const TALLIED = 'kind, status, audit, errors, warnings, flags, missing, conflicted, unwritten';

const tally = (row: 'old' | 'new', change: number): string => `
  INSERT INTO tallies VALUES (
    ${row}.kind, ${row}.status, ${row}.audit, ${row}.errors > 0, ${row}.warnings > 0,
    ${row}.flags > 0, ${row}.missing, ${row}.conflicted, ${row}.unwritten, ${change}
  ) ON CONFLICT DO UPDATE SET total = total + excluded.total;`;

export const initial = `
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE roots (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE) STRICT;

CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  root_id INTEGER NOT NULL REFERENCES roots,
  path TEXT NOT NULL,
  form TEXT NOT NULL, -- JSON: container, charset, byte-order mark, compression
  UNIQUE (root_id, path)
) STRICT;

CREATE TABLE records (
  key INTEGER PRIMARY KEY AUTOINCREMENT,

  -- The record as its source file has it.
  file_id INTEGER NOT NULL REFERENCES files,
  position INTEGER NOT NULL,
  line INTEGER NOT NULL,
  col INTEGER NOT NULL,
  has_file INTEGER NOT NULL,
  source_id TEXT,
  source_hash TEXT NOT NULL,
  missing INTEGER NOT NULL DEFAULT 0,
  conflicted INTEGER NOT NULL DEFAULT 0,
  arrival TEXT, -- hashes that bind a status from the file to what it was given on

  -- The latest revision, and what lists show of it. All of this can be derived again.
  revision INTEGER NOT NULL,
  hash TEXT NOT NULL,
  own_id TEXT,
  id TEXT NOT NULL,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  audit TEXT NOT NULL,
  reviewer TEXT NOT NULL COLLATE NOCASE,
  errors INTEGER NOT NULL,
  warnings INTEGER NOT NULL,
  flags INTEGER NOT NULL,
  -- Each kind says what its own columns put here.
  slot0 TEXT NOT NULL COLLATE NOCASE,
  slot1 TEXT NOT NULL COLLATE NOCASE,
  slot2 TEXT NOT NULL COLLATE NOCASE,
  slot3 TEXT NOT NULL COLLATE NOCASE,
  slot4 TEXT NOT NULL COLLATE NOCASE,
  slot5 TEXT NOT NULL COLLATE NOCASE,
  excerpt TEXT NOT NULL,
  problems INTEGER AS (errors * 1000000 + warnings),
  unwritten INTEGER AS (has_file AND hash <> source_hash)
) STRICT;

CREATE INDEX records_in_file ON records (file_id, missing);
CREATE INDEX records_by_source_id ON records (source_id) WHERE source_id IS NOT NULL;
CREATE INDEX records_by_source_hash ON records (source_hash) WHERE source_id IS NULL;
CREATE INDEX all_records_by_id ON records (id);

CREATE INDEX records_by_id ON records (kind, id);
CREATE INDEX records_by_status ON records (kind, status);
CREATE INDEX records_by_reviewer ON records (kind, reviewer);
CREATE INDEX records_by_problems ON records (kind, problems);
CREATE INDEX records_by_flags ON records (kind, flags);
CREATE INDEX records_by_slot0 ON records (kind, slot0);
CREATE INDEX records_by_slot1 ON records (kind, slot1);
CREATE INDEX records_by_slot2 ON records (kind, slot2);
CREATE INDEX records_by_slot3 ON records (kind, slot3);
CREATE INDEX records_by_slot4 ON records (kind, slot4);
CREATE INDEX records_by_slot5 ON records (kind, slot5);

-- The standing views open without passing over the records that they leave out.
CREATE INDEX records_with_status ON records (kind, status, id);
CREATE INDEX records_unaudited ON records (kind, id) WHERE audit <> 'here';
CREATE INDEX records_audited ON records (kind, id) WHERE audit = 'here';
CREATE INDEX records_with_errors ON records (kind, id) WHERE errors > 0;
CREATE INDEX records_conflicted ON records (id) WHERE conflicted = 1;
CREATE INDEX records_missing ON records (id) WHERE missing = 1;
CREATE INDEX records_unwritten ON records (id) WHERE unwritten = 1;

-- How many records share each combination of states, so that counting a view reads no record.
CREATE TABLE tallies (
  kind TEXT, status TEXT, audit TEXT, errors INTEGER, warnings INTEGER, flags INTEGER,
  missing INTEGER, conflicted INTEGER, unwritten INTEGER, total INTEGER NOT NULL,
  PRIMARY KEY (${TALLIED})
) STRICT, WITHOUT ROWID;
CREATE TRIGGER tally_insert AFTER INSERT ON records BEGIN ${tally('new', 1)} END;
CREATE TRIGGER tally_update AFTER UPDATE ON records BEGIN ${tally('old', -1)} ${tally('new', 1)} END;
CREATE TRIGGER tally_delete AFTER DELETE ON records BEGIN ${tally('old', -1)} END;

CREATE TABLE log (
  seq INTEGER PRIMARY KEY,
  record_key INTEGER,
  payload TEXT, -- JSON. It can be erased without breaking the chain, which covers only its hash.
  payload_hash TEXT NOT NULL,
  chain_hash TEXT NOT NULL
) STRICT;
CREATE TRIGGER log_keeps_entries BEFORE DELETE ON log
BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END;
CREATE TRIGGER log_keeps_hashes BEFORE UPDATE OF seq, record_key, payload_hash, chain_hash ON log
BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END;
CREATE TRIGGER log_keeps_payloads BEFORE UPDATE OF payload ON log WHEN new.payload IS NOT NULL
BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END;

CREATE TABLE revisions (
  id INTEGER PRIMARY KEY,
  record_key INTEGER NOT NULL REFERENCES records,
  number INTEGER NOT NULL,
  at TEXT NOT NULL,
  author TEXT NOT NULL,
  action TEXT NOT NULL,
  reason TEXT NOT NULL,
  status TEXT NOT NULL,
  verdict INTEGER REFERENCES log, -- the latest verdict given here, as of this revision
  hash TEXT NOT NULL,
  body BLOB NOT NULL,
  UNIQUE (record_key, number)
) STRICT;
CREATE TRIGGER revisions_are_immutable BEFORE UPDATE ON revisions
BEGIN SELECT RAISE(ABORT, 'Revisions are immutable.'); END;

CREATE TABLE tags (
  record_key INTEGER NOT NULL REFERENCES records,
  name TEXT NOT NULL,
  value TEXT NOT NULL COLLATE NOCASE,
  PRIMARY KEY (record_key, name, value)
) STRICT, WITHOUT ROWID;
CREATE INDEX tags_by_value ON tags (name, value);

CREATE TABLE refs (
  record_key INTEGER NOT NULL REFERENCES records,
  role TEXT NOT NULL,
  path TEXT NOT NULL, -- root-relative, in Unicode form NFC
  PRIMARY KEY (record_key, role, path)
) STRICT, WITHOUT ROWID;
CREATE INDEX refs_by_path ON refs (path, role);

CREATE VIRTUAL TABLE search USING fts5 (
  text, content = '', contentless_delete = 1,
  tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co So Mc'"
);

-- Records whose findings may be out of date. Being stored, the work survives a crash.
CREATE TABLE rechecks (record_key INTEGER PRIMARY KEY REFERENCES records) STRICT;

CREATE TABLE conflicts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  record_key INTEGER NOT NULL REFERENCES records,
  cause TEXT NOT NULL,
  file_id INTEGER NOT NULL REFERENCES files,
  position INTEGER NOT NULL,
  line INTEGER NOT NULL,
  col INTEGER NOT NULL,
  hash TEXT NOT NULL,
  body BLOB NOT NULL
) STRICT;
CREATE INDEX conflicts_of_record ON conflicts (record_key);

-- Rival texts that the user has turned down, so that importing them again raises nothing.
CREATE TABLE declined_texts (
  record_key INTEGER NOT NULL REFERENCES records,
  hash TEXT NOT NULL,
  PRIMARY KEY (record_key, hash)
) STRICT, WITHOUT ROWID;

-- Texts on their way into a file. After a crash the file may hold either these or the old ones.
CREATE TABLE write_journal (
  record_key INTEGER NOT NULL REFERENCES records,
  hash TEXT NOT NULL,
  temporary_path TEXT NOT NULL,
  PRIMARY KEY (record_key, hash)
) STRICT, WITHOUT ROWID;

CREATE TABLE undo_steps (
  id INTEGER PRIMARY KEY,
  author TEXT NOT NULL,
  summary TEXT NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0,
  record_key INTEGER NOT NULL REFERENCES records,
  before INTEGER NOT NULL,
  after INTEGER NOT NULL
) STRICT;
CREATE INDEX undo_steps_by_author ON undo_steps (author, undone);

CREATE TABLE drafts (
  record_key INTEGER NOT NULL REFERENCES records,
  slot TEXT NOT NULL,
  revision INTEGER NOT NULL,
  body BLOB NOT NULL,
  PRIMARY KEY (record_key, slot)
) STRICT;
`;
