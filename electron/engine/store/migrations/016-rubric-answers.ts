// Frozen once released: a later change to the format is a new migration.

export const rubricAnswers = `
-- They are derived from the entries, for each record's present prompt and answer.
CREATE TABLE rubric_answers (
  record_key INTEGER NOT NULL REFERENCES records,
  question TEXT NOT NULL,
  type TEXT NOT NULL,
  scale TEXT NOT NULL,
  role TEXT NOT NULL, -- person, ruling or judge; or resolved, for the people's one answer
  person TEXT NOT NULL, -- the name, in lower case
  name TEXT NOT NULL,
  is_blind INTEGER NOT NULL,
  answer TEXT NOT NULL, -- JSON
  terms TEXT NOT NULL, -- JSON: the texts by which a query finds it
  whole TEXT NOT NULL, -- those as one text, by which two answers are compared; empty for free text
  PRIMARY KEY (record_key, question, type, scale, role, person)
) STRICT, WITHOUT ROWID;
CREATE INDEX rubric_answers_by_question ON rubric_answers (question, role, record_key);

-- A rubric that was imported earlier is a support document, or a row of no known kind.
INSERT OR IGNORE INTO rechecks SELECT key FROM records WHERE kind IN ('support-document', 'unreadable');
`;
