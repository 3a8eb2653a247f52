-- Interviews of every source. One is small and always read whole, so its lists
-- are JSON, in the shapes of store/interview.go. An erased one keeps its row,
-- without text, so that an older export cannot bring it back.
ALTER TABLE interviews RENAME TO cadence_copies;
DROP INDEX interviews_by_age;

CREATE TABLE interviews (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  uid          TEXT NOT NULL, -- a UUID, which results call session_id; cadence chooses its own
  owner_id     INTEGER NOT NULL REFERENCES owners,
  source       TEXT NOT NULL CHECK (source IN ('cadence', 'mock', 'real')),
  erased       INTEGER NOT NULL DEFAULT 0,
  study_id     INTEGER REFERENCES studies,
  goal_id      INTEGER REFERENCES goals,
  created_at   INTEGER NOT NULL, -- in microseconds, as cadence orders them
  completed_at INTEGER,
  status       TEXT NOT NULL,
  outcome      TEXT NOT NULL DEFAULT '',
  -- The next five are cadence's alone.
  server       TEXT NOT NULL,
  email        TEXT NOT NULL,
  cost_usd     REAL NOT NULL,
  in_doubt     INTEGER NOT NULL,
  scripted     INTEGER NOT NULL DEFAULT 0,
  -- SQLite leaves copies of a row's first page of bytes behind when it moves the
  -- row. The rest lies in overflow pages, which never move and are zeroed when
  -- freed. So text that follows a page of padding is erased by one UPDATE.
  padding      BLOB NOT NULL DEFAULT (zeroblob(4096)),
  role_title   TEXT NOT NULL,
  seniority    TEXT NOT NULL,
  focus_areas  TEXT NOT NULL,
  chosen       TEXT NOT NULL,
  filed        TEXT NOT NULL,
  scorecard    TEXT NOT NULL,
  unsent       TEXT NOT NULL,
  turns        TEXT NOT NULL,
  revisions    TEXT NOT NULL DEFAULT 'null'
) STRICT;
CREATE UNIQUE INDEX interviews_by_uid ON interviews (owner_id, uid);
CREATE INDEX interviews_by_age ON interviews (owner_id, created_at) WHERE NOT erased;

-- One cadence reached by two addresses had a copy of an interview for each. The
-- longest keeps the uid, and the others are kept under new ones.
INSERT INTO interviews (id, uid, owner_id, source, study_id, created_at, completed_at, status, server, email,
  cost_usd, in_doubt, role_title, seniority, focus_areas, chosen, filed, scorecard, unsent, turns)
SELECT id,
  iif(row_number() OVER copies = 1, session_id, substr(session_id, 1, 24) || lower(hex(randomblob(6)))),
  owner_id, 'cadence', study_id, created_at, completed_at, status, server, email,
  cost_usd, in_doubt, role_title, seniority, focus_areas, chosen, filed, scorecard, unsent, turns
FROM cadence_copies
WINDOW copies AS (PARTITION BY owner_id, session_id ORDER BY length(turns) + length(scorecard) DESC, id);

-- A grade used to name its interview in its question.
UPDATE attempts SET interview_id = c.id
FROM cadence_copies c, json_each(c.graded) graded
WHERE attempts.subtopic_id = graded.value AND attempts.owner_id = c.owner_id AND instr(attempts.question, c.session_id);

DROP TABLE cadence_copies;
