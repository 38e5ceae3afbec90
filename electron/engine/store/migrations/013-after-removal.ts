// Frozen once released: a later change to the format is a new migration.

export const afterRemoval = `
-- It is 1 where the step that undo or redo would have reached before this one went with its record.
ALTER TABLE undo_steps ADD COLUMN is_behind_removed INTEGER NOT NULL DEFAULT 0;

-- JSON: for each stratum, the keys of the records that were not drawn. A query may find others later.
ALTER TABLE samples ADD COLUMN undrawn TEXT NOT NULL DEFAULT '[]';
`;
