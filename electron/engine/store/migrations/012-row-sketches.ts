// Frozen once released: a later change to the format is a new migration.

export const rowSketches = `
-- A sketch is now of the prompt and the answer together, so each is made again.
UPDATE sketches SET sketch = NULL;
DELETE FROM near_duplicates;
`;
