// Frozen once released: a later change to the format is a new migration.

export const search = `
-- Words beyond ASCII are now split and folded before they reach the index.
DROP TABLE search;
CREATE VIRTUAL TABLE search USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'ascii');
INSERT INTO search (search, rank) VALUES ('hashsize', 16000000), ('automerge', 16), ('crisismerge', 64);
INSERT OR IGNORE INTO rechecks SELECT key FROM records;
INSERT INTO settings SELECT 'search refills', '' FROM records LIMIT 1;

-- A record's prompt can change without a revision of its own. So up_to is now the key of the last
-- record that was read, and a record that changes afterwards waits to be read again.
DELETE FROM path_values;
DELETE FROM paths;
ALTER TABLE paths ADD COLUMN used_at INTEGER NOT NULL DEFAULT 0;
CREATE TABLE path_rereads (
  path_id INTEGER NOT NULL REFERENCES paths ON DELETE CASCADE,
  record_key INTEGER NOT NULL,
  PRIMARY KEY (path_id, record_key)
) STRICT, WITHOUT ROWID;
`;
