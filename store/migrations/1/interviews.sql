-- Local copies of cadence interviews. One is small and always read whole, so
-- its lists are JSON, in the shapes of store/interview.go.
CREATE TABLE interviews (
  id           INTEGER PRIMARY KEY,
  owner_id     INTEGER NOT NULL REFERENCES owners,
  server       TEXT NOT NULL,
  email        TEXT NOT NULL,
  session_id   TEXT NOT NULL,
  study_id     INTEGER REFERENCES studies,
  created_at   INTEGER NOT NULL, -- in microseconds, as cadence orders them
  completed_at INTEGER,
  status       TEXT NOT NULL,
  cost_usd     REAL NOT NULL,
  in_doubt     INTEGER NOT NULL,
  role_title   TEXT NOT NULL,
  seniority    TEXT NOT NULL,
  focus_areas  TEXT NOT NULL,
  chosen       TEXT NOT NULL,
  filed        TEXT NOT NULL,
  graded       TEXT NOT NULL,
  scorecard    TEXT NOT NULL,
  unsent       TEXT NOT NULL,
  turns        TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX interviews_by_session ON interviews (owner_id, server, email, session_id);
CREATE INDEX interviews_by_age ON interviews (owner_id, created_at);

-- The subtopics that came from scorecards. They outlive their interviews.
CREATE TABLE gaps (
  subtopic_id INTEGER NOT NULL REFERENCES subtopics,
  owner_id    INTEGER NOT NULL REFERENCES owners,
  gap_key     TEXT NOT NULL, -- the gap's words, by which it is known again after a rename
  times       INTEGER NOT NULL,
  PRIMARY KEY (subtopic_id)
) STRICT;
CREATE INDEX gaps_by_key ON gaps (owner_id, gap_key);
