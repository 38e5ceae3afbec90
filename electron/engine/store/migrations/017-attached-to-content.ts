// Frozen once released: a later change to the format is a new migration.

export const attachedToContent = `
-- An attached row counts only while its record has the content that it had then, as a verdict does.
ALTER TABLE attached_rows ADD COLUMN judged TEXT NOT NULL DEFAULT '';
UPDATE attached_rows SET judged = (SELECT judged FROM records WHERE key = record_key);
`;
