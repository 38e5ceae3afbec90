// Frozen once released: a later change to the format is a new migration.

export const draws = `
-- A draw outlasts its sample, so that a statement of quality can say how many there were.
CREATE TABLE draws (
  id INTEGER PRIMARY KEY,
  seed INTEGER,
  population INTEGER NOT NULL, -- this and the size are as they were at the time
  size INTEGER NOT NULL,
  last_entry INTEGER, -- the latest entry at the time; null where an earlier version drew it
  last_clock INTEGER NOT NULL DEFAULT 0,
  overlapping INTEGER NOT NULL DEFAULT 0 -- how many other draws were from some of the same records
) STRICT;

-- The column is not called record_key, since a removal must count these rows before they go.
CREATE TABLE draw_members (
  draw_id INTEGER NOT NULL REFERENCES draws,
  member_key INTEGER NOT NULL,
  stratum INTEGER NOT NULL,
  is_drawn INTEGER NOT NULL,
  judged TEXT NOT NULL, -- the record's version at the time; empty where an earlier version drew it
  PRIMARY KEY (draw_id, member_key)
) STRICT, WITHOUT ROWID;
CREATE INDEX drawn_members ON draw_members (draw_id, stratum, judged, is_drawn) WHERE is_drawn = 1;

INSERT INTO draws (id, seed, population, size)
  SELECT id, design ->> 'seed', (SELECT sum(value ->> 'population') FROM json_each(design, '$.strata')),
    design ->> 'size' FROM samples;
INSERT INTO draw_members SELECT sample_id, record_key, stratum, 1, '' FROM sampled;
INSERT INTO draw_members SELECT s.id, member.value, stratum.key, 0, ''
  FROM samples s, json_each(s.undrawn) stratum, json_each(stratum.value) member;

-- Of a sample that was deleted, only its line in the log is left. Its records are not known.
INSERT INTO draws (population, size)
  SELECT 1, 1 FROM log WHERE record_key IS NULL AND payload ->> 'action' = 'sample'
  LIMIT -1 OFFSET (SELECT count(*) FROM samples);

-- From here on a sample has the id of its draw.
DROP TABLE sampled;
ALTER TABLE samples DROP COLUMN undrawn;
`;
