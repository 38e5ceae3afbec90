// Frozen once released: a later change to the format is a new migration.

export const lateObjections = `
-- A missing record that has received an objection waits here until its row has been looked for.
CREATE TABLE late_objections (record_key INTEGER PRIMARY KEY REFERENCES records) STRICT;
`;
