// Frozen once released: a later change to the format is a new migration.

export const acceptedCopies = `
-- An export writes one row for accepted records that are the same, and each of the others says so.
CREATE INDEX records_accepted_by_pair ON records (pair, id_order)
  WHERE pair <> '' AND status IN ('accepted', 'accepted_as_draft') AND missing = 0;
`;
