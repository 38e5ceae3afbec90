// Frozen once released: a later change to the format is a new migration.

export const unfinishedImports = `
-- An import is named by its time. Its rows here stay if it is cut short, until their files are read again.
CREATE TABLE unfinished_imports (
  file_id INTEGER NOT NULL REFERENCES files,
  at TEXT NOT NULL,
  PRIMARY KEY (file_id, at)
) STRICT, WITHOUT ROWID;

CREATE INDEX log_of_imports ON log (seq)
  WHERE record_key IS NULL AND payload ->> 'action' IN ('missing', 'returned', 'resume');
`;
