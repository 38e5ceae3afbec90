// Frozen once released: a later change to the format is a new migration.

export const attachments = `
-- A file whose columns were joined to records. Nothing reads one until it is complete.
CREATE TABLE attachments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  is_complete INTEGER NOT NULL DEFAULT 0,
  records INTEGER NOT NULL DEFAULT 0,
  details TEXT NOT NULL DEFAULT '{}' -- JSON: the file, the key and the columns
) STRICT;
CREATE TABLE attached_rows (
  attachment_id INTEGER NOT NULL REFERENCES attachments,
  record_key INTEGER NOT NULL REFERENCES records,
  -- By these two, a copy of the record that is imported later finds the row.
  subject TEXT NOT NULL,
  key_value TEXT NOT NULL,
  cells TEXT NOT NULL, -- JSON: the row's other columns, under the names that the file gives them
  UNIQUE (record_key, attachment_id)
) STRICT;
CREATE INDEX attached_rows_by_key_value ON attached_rows (attachment_id, key_value, subject);

-- Numbers with a decimal comma are now read as numbers, so every reading is made again.
DELETE FROM path_values;
DELETE FROM path_rereads;
DELETE FROM paths;

-- Only a reading that a list is sorted by has a sort key. An empty one comes last in either direction.
ALTER TABLE path_values ADD COLUMN sort_key TEXT;
CREATE INDEX path_values_descending ON path_values (path_id, sort_key, record_key)
  WHERE sort_key IS NOT NULL;
CREATE INDEX path_values_ascending ON path_values (path_id, coalesce(nullif(sort_key, ''), '~'), record_key)
  WHERE sort_key IS NOT NULL;
ALTER TABLE path_values ADD COLUMN is_unclear INTEGER NOT NULL DEFAULT 0;
CREATE INDEX path_values_unclear ON path_values (path_id) WHERE is_unclear;

-- A whole number above 2^53 is now an id like any other.
INSERT OR IGNORE INTO rechecks SELECT key FROM records WHERE own_id IS NULL;
`;
