// Frozen once released: a later change to the format is a new migration.

export const meaning = `
-- What the local model found in a record. The texts are named by their hashes.
CREATE TABLE meanings (
  record_key INTEGER PRIMARY KEY REFERENCES records,
  is_waiting INTEGER NOT NULL,
  inputs TEXT NOT NULL DEFAULT '', -- a hash of the model and of all that was compared
  matches TEXT NOT NULL DEFAULT '[]'
) STRICT;
CREATE INDEX meanings_that_wait ON meanings (record_key) WHERE is_waiting = 1;

-- The vectors of hidden sentences, and of the others that were embedded last.
CREATE TABLE vectors (
  id INTEGER PRIMARY KEY,
  sentence TEXT NOT NULL UNIQUE, -- a hash of the model and the words
  is_hidden INTEGER NOT NULL,
  vector BLOB NOT NULL
) STRICT;
CREATE INDEX vectors_not_hidden ON vectors (id) WHERE is_hidden = 0;
`;
