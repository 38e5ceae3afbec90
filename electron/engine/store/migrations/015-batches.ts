// Frozen once released: a later change to the format is a new migration.

export const batches = `
-- The records that came from batch files. facts is JSON, read from the text with source_hash, and
-- standing is JSON too. A result holds the text of the request with request_hash, if that is not empty.
CREATE TABLE batch_rows (
  record_key INTEGER PRIMARY KEY REFERENCES records,
  source_hash TEXT NOT NULL DEFAULT '',
  facts TEXT NOT NULL DEFAULT '{}',
  standing TEXT NOT NULL DEFAULT '{}',
  request_hash TEXT NOT NULL DEFAULT ''
) STRICT;
`;
