-- Instants are Unix seconds. Days are study days, counted from 1970-01-01.
-- A uid is a row's identity in exports, where ids may clash.
-- Every table with an owner_id column is erased when that owner is wiped.

CREATE TABLE owners (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  name      TEXT NOT NULL UNIQUE,
  timezone  TEXT NOT NULL DEFAULT '',
  day_start INTEGER NOT NULL DEFAULT 4,
  -- The recall model's calibration, and the number of attempts with a prediction.
  reviews   INTEGER NOT NULL DEFAULT 0,
  shift     REAL NOT NULL DEFAULT 0,
  tilt      REAL NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE studies (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  uid           INTEGER NOT NULL DEFAULT (random()),
  owner_id      INTEGER NOT NULL REFERENCES owners,
  name          TEXT NOT NULL,
  name_key      TEXT NOT NULL,
  interview_day INTEGER,
  daily_reviews INTEGER NOT NULL DEFAULT 20,
  created_at    INTEGER NOT NULL,
  deleted_at    INTEGER
) STRICT;
CREATE UNIQUE INDEX studies_by_name ON studies (owner_id, name_key) WHERE deleted_at IS NULL;
CREATE INDEX studies_by_owner ON studies (owner_id, deleted_at);

CREATE TABLE topics (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  uid         INTEGER NOT NULL DEFAULT (random()),
  owner_id    INTEGER NOT NULL REFERENCES owners,
  study_id    INTEGER NOT NULL REFERENCES studies,
  name        TEXT NOT NULL,
  name_key    TEXT NOT NULL,
  order_index INTEGER NOT NULL,
  created_at  INTEGER NOT NULL,
  deleted_at  INTEGER
) STRICT;
CREATE UNIQUE INDEX topics_by_name ON topics (owner_id, name_key, study_id) WHERE deleted_at IS NULL;
CREATE INDEX topics_by_study ON topics (study_id, order_index);
CREATE INDEX topics_deleted ON topics (owner_id) WHERE deleted_at IS NOT NULL;

CREATE TABLE subtopics (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  uid         INTEGER NOT NULL DEFAULT (random()),
  owner_id    INTEGER NOT NULL REFERENCES owners,
  topic_id    INTEGER NOT NULL REFERENCES topics,
  created_at  INTEGER NOT NULL,
  deleted_at  INTEGER,
  name        TEXT NOT NULL,
  name_key    TEXT NOT NULL,
  url         TEXT NOT NULL,
  description TEXT NOT NULL -- last, so that reading the others never walks through it
) STRICT;
CREATE UNIQUE INDEX subtopics_by_name ON subtopics (owner_id, name_key, topic_id) WHERE deleted_at IS NULL;
CREATE INDEX subtopics_by_topic ON subtopics (topic_id, deleted_at);
CREATE INDEX subtopics_deleted ON subtopics (owner_id) WHERE deleted_at IS NOT NULL;

CREATE TABLE attempts (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  owner_id    INTEGER NOT NULL REFERENCES owners,
  subtopic_id INTEGER NOT NULL REFERENCES subtopics,
  at          INTEGER NOT NULL,
  day         INTEGER NOT NULL,
  score       INTEGER NOT NULL CHECK (score BETWEEN 1 AND 5),
  practice    INTEGER NOT NULL DEFAULT 0,
  void        INTEGER NOT NULL DEFAULT 0,
  predicted   REAL, -- uncalibrated recall just before; NULL on a first or same-day attempt
  notes       TEXT NOT NULL,
  question    TEXT NOT NULL,
  saved       TEXT -- the schedule before, for undo; NULL if another product logged it
) STRICT;
CREATE INDEX attempts_by_subtopic ON attempts (subtopic_id, void, at);
CREATE INDEX attempts_by_owner ON attempts (owner_id);

-- What the attempts add up to. The first five columns repeat what the rows
-- above say, so that the queue is read from an index alone; triggers keep them.
CREATE TABLE subtopic_state (
  subtopic_id INTEGER PRIMARY KEY REFERENCES subtopics,
  owner_id    INTEGER NOT NULL,
  study_id    INTEGER NOT NULL,
  topic_id    INTEGER NOT NULL,
  live        INTEGER NOT NULL, -- neither it, its topic nor its study is deleted
  fresh       INTEGER NOT NULL, -- queued as new: never attempted, and no interview's gap
  due_day     INTEGER NOT NULL,
  mastery     INTEGER NOT NULL,
  ease        REAL NOT NULL,
  interval    INTEGER NOT NULL,
  streak      INTEGER NOT NULL,
  last_score  INTEGER NOT NULL, -- 0 until the first attempt
  last_day    INTEGER NOT NULL,
  last_at     INTEGER NOT NULL,
  failed_on   INTEGER NOT NULL,
  stability   REAL NOT NULL,
  difficulty  REAL NOT NULL,
  attempts    INTEGER NOT NULL,
  score_sum   INTEGER NOT NULL,
  fails       INTEGER NOT NULL -- practice left out
) STRICT;
CREATE INDEX reviews_by_owner ON subtopic_state (owner_id, due_day, mastery) WHERE live AND NOT fresh;
CREATE INDEX reviews_by_study ON subtopic_state (study_id, due_day, mastery) WHERE live AND NOT fresh;
CREATE INDEX fresh_by_owner ON subtopic_state (owner_id) WHERE live AND fresh;
CREATE INDEX fresh_by_study ON subtopic_state (study_id) WHERE live AND fresh;

-- Live subtopics per due day, so that a total costs a row a day, not a row an item.
CREATE TABLE due_counts (
  owner_id INTEGER NOT NULL,
  study_id INTEGER NOT NULL,
  fresh    INTEGER NOT NULL,
  due_day  INTEGER NOT NULL,
  n        INTEGER NOT NULL,
  PRIMARY KEY (owner_id, study_id, fresh, due_day)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER count_added AFTER INSERT ON subtopic_state WHEN new.live BEGIN
  INSERT INTO due_counts VALUES (new.owner_id, new.study_id, new.fresh, new.due_day, 1)
    ON CONFLICT DO UPDATE SET n = n + 1;
END;

CREATE TRIGGER count_moved AFTER UPDATE OF study_id, live, fresh, due_day ON subtopic_state
WHEN (old.study_id, old.live, old.fresh, old.due_day) <> (new.study_id, new.live, new.fresh, new.due_day) BEGIN
  UPDATE due_counts SET n = n - 1
    WHERE old.live AND (owner_id, study_id, fresh, due_day) = (old.owner_id, old.study_id, old.fresh, old.due_day);
  DELETE FROM due_counts
    WHERE n = 0 AND (owner_id, study_id, fresh, due_day) = (old.owner_id, old.study_id, old.fresh, old.due_day);
  INSERT INTO due_counts SELECT new.owner_id, new.study_id, new.fresh, new.due_day, 1 WHERE new.live
    ON CONFLICT DO UPDATE SET n = n + 1;
END;

CREATE VIEW placement AS
  SELECT s.id AS subtopic_id, s.topic_id, t.study_id, coalesce(s.deleted_at, t.deleted_at, y.deleted_at) IS NULL AS live
  FROM subtopics s JOIN topics t ON t.id = s.topic_id JOIN studies y ON y.id = t.study_id;

CREATE TRIGGER subtopic_placed AFTER UPDATE OF topic_id, deleted_at ON subtopics BEGIN
  UPDATE subtopic_state SET (topic_id, study_id, live) =
    (SELECT topic_id, study_id, live FROM placement WHERE subtopic_id = new.id) WHERE subtopic_id = new.id;
END;

CREATE TRIGGER topic_hidden AFTER UPDATE OF deleted_at ON topics BEGIN
  UPDATE subtopic_state SET live = p.live FROM placement p
    WHERE p.topic_id = new.id AND p.subtopic_id = subtopic_state.subtopic_id;
END;

CREATE TRIGGER study_hidden AFTER UPDATE OF deleted_at ON studies BEGIN
  UPDATE subtopic_state SET live = p.live FROM placement p
    WHERE p.study_id = new.id AND p.subtopic_id = subtopic_state.subtopic_id;
END;
