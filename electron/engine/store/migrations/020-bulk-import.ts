// Frozen once released: a later change to the format is a new migration.

export const bulkImport = `
-- Rows that are imported together are compressed together. Their revisions point into a block.
CREATE TABLE text_blocks (digest BLOB PRIMARY KEY, body BLOB NOT NULL) STRICT;

-- Thousands of records refer to one packet, so its path is kept once.
CREATE TABLE ref_targets (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL, -- root-relative, in Unicode form NFC
  role TEXT NOT NULL,
  UNIQUE (path, role)
) STRICT;
CREATE TABLE record_refs (
  record_key INTEGER NOT NULL REFERENCES records,
  target_id INTEGER NOT NULL REFERENCES ref_targets,
  PRIMARY KEY (record_key, target_id)
) STRICT, WITHOUT ROWID;
INSERT INTO ref_targets (path, role) SELECT DISTINCT path, role FROM refs;
INSERT INTO record_refs SELECT record_key, id FROM refs JOIN ref_targets USING (path, role);
CREATE INDEX record_refs_by_target ON record_refs (target_id);
DROP TABLE refs;
CREATE VIEW refs AS SELECT record_key, role, path FROM record_refs JOIN ref_targets ON id = target_id;

-- A large import drops some indexes, and runs these statements to have them back.
CREATE TABLE suspended_indexes (name TEXT PRIMARY KEY, sql TEXT NOT NULL) STRICT;

-- The search index now catches up by itself, from the key that this setting names.
UPDATE settings SET name = 'search waits from', value = '0' WHERE name = 'search refills';
`;
