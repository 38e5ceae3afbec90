// Frozen once released: a later change to the format is a new migration.

export const conflictsByText = `
-- Thousands of rows may have one id by mistake, and each looks for its own earlier conflict.
CREATE INDEX conflicts_by_text ON conflicts (record_key, hash);
`;
