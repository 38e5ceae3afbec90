// Frozen once released: a later change to the format is a new migration.

export const writtenFiles = `
-- What the latest write-back did to each file, so that it can be undone.
CREATE TABLE written_files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run INTEGER NOT NULL, -- the files of one write-back share it
  at TEXT NOT NULL,
  file_id INTEGER NOT NULL REFERENCES files,
  hash_before TEXT NOT NULL,
  hash_after TEXT, -- null until the new file is ready to take the old one's place
  records INTEGER NOT NULL DEFAULT 0,
  replaced TEXT NOT NULL DEFAULT '[]' -- JSON: where each record stands, and which revision stood there
) STRICT;
CREATE INDEX written_files_by_run ON written_files (run);

-- Compressing a text again need not give the same bytes, so a compressed file is kept whole.
CREATE TABLE written_file_copies (
  id INTEGER PRIMARY KEY,
  written_id INTEGER NOT NULL REFERENCES written_files,
  bytes BLOB NOT NULL
) STRICT;
CREATE INDEX written_file_copies_by_file ON written_file_copies (written_id);
`;
