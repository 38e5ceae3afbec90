// Frozen once released: a later change to the format is a new migration.

export const oneReviewFlow = `
-- What a verdict on the record binds to. They are empty until the record has been checked again.
ALTER TABLE records ADD COLUMN subject TEXT NOT NULL DEFAULT '';
ALTER TABLE records ADD COLUMN judged TEXT NOT NULL DEFAULT '';
ALTER TABLE records ADD COLUMN answer TEXT NOT NULL DEFAULT '';
ALTER TABLE records ADD COLUMN pair TEXT NOT NULL DEFAULT '';
ALTER TABLE records DROP COLUMN arrival;
CREATE INDEX records_by_subject ON records (subject);
CREATE INDEX records_objected_to ON records (pair)
  WHERE flags > 0 OR status IN ('rejected', 'useful_needs_revision', 'superseded');
INSERT OR IGNORE INTO rechecks SELECT key FROM records;

-- A teammate may know a record by the subject that it had before a change.
CREATE TABLE former_subjects (
  subject TEXT NOT NULL,
  record_key INTEGER NOT NULL REFERENCES records,
  PRIMARY KEY (subject, record_key)
) STRICT, WITHOUT ROWID;

-- Entries are found by their subject, objections by their prompt and answer, and moves by where
-- they start. For an entry that names no subject itself, binding holds what its line lacks.
ALTER TABLE entries ADD COLUMN subject TEXT;
ALTER TABLE entries ADD COLUMN pair TEXT;
ALTER TABLE entries ADD COLUMN moved_from TEXT;
ALTER TABLE entries ADD COLUMN binding TEXT;
CREATE INDEX entries_by_subject ON entries (subject);
CREATE INDEX entries_objecting ON entries (pair) WHERE pair IS NOT NULL;
CREATE INDEX entries_moving ON entries (moved_from) WHERE moved_from IS NOT NULL;

-- Every review now follows from its entries. In due, 3 marks one whose text was still the truth.
UPDATE standings SET due = 3 WHERE NOT is_shared AND due < 2;
ALTER TABLE standings DROP COLUMN base;
ALTER TABLE standings DROP COLUMN is_shared;
ALTER TABLE standings DROP COLUMN applied;
ALTER TABLE standings DROP COLUMN remarks;
ALTER TABLE standings DROP COLUMN judged;

-- Whether some of the record's hidden text was missing or broken when it was last scanned.
ALTER TABLE scans ADD COLUMN is_incomplete INTEGER NOT NULL DEFAULT 0;
UPDATE scans SET scene_id = NULL;

-- A change that the user has passed over is seen, and is still not read.
ALTER TABLE seen_files ADD COLUMN read_fingerprint TEXT;
`;
