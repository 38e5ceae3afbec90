// Frozen once released: a later change to the format is a new migration.

export const entriesForOneRow = `
-- Where an entry is for one row, this is that row's key. It is 0 for what all copies share.
-- With it in the index, no copy has to read the entries of thousands of others.
ALTER TABLE entries ADD COLUMN only_for INTEGER AS (
  CASE WHEN NOT json_valid(line) THEN 0
  WHEN line ->> 'type' IN ('assignment', 'pick') THEN record_key
  WHEN line ->> 'type' IN ('rubric-answer', 'retraction') AND line ->> 'isForOneRow' THEN record_key
  ELSE 0 END
);
DROP INDEX entries_by_subject;
CREATE INDEX entries_by_subject ON entries (subject, only_for);
`;
