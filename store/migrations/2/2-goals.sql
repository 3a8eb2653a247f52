-- The person's time, which all goals share. Minutes are NULL until they are set.
ALTER TABLE owners ADD COLUMN weekday_minutes INTEGER;
ALTER TABLE owners ADD COLUMN weekend_minutes INTEGER;
ALTER TABLE owners ADD COLUMN days_off        TEXT NOT NULL DEFAULT ''; -- such as "sunday 2027-01-09"

-- A goal is one real interview to come.
CREATE TABLE goals (
  id              INTEGER PRIMARY KEY AUTOINCREMENT,
  uid             INTEGER NOT NULL DEFAULT (random()),
  owner_id        INTEGER NOT NULL REFERENCES owners,
  name            TEXT NOT NULL,
  name_key        TEXT NOT NULL,
  day             INTEGER, -- NULL until it is known
  role            TEXT NOT NULL DEFAULT '',
  outcome         TEXT NOT NULL DEFAULT '',
  created_at      INTEGER NOT NULL,
  deleted_at      INTEGER,
  job_description TEXT NOT NULL DEFAULT '' -- last, so that reading the others never walks through it
) STRICT;
CREATE UNIQUE INDEX goals_by_name ON goals (owner_id, name_key) WHERE deleted_at IS NULL;

-- A round is the rows of one goal and position: one for a whole study, or one for each of its topics.
CREATE TABLE goal_rounds (
  owner_id INTEGER NOT NULL REFERENCES owners,
  goal_id  INTEGER NOT NULL REFERENCES goals,
  position INTEGER NOT NULL,
  study_id INTEGER NOT NULL REFERENCES studies,
  topic_id INTEGER REFERENCES topics
) STRICT;
CREATE INDEX goal_rounds_by_goal ON goal_rounds (goal_id, position);

-- A study's date becomes a goal of the same name. It has the study's uid, so two
-- machines make the same goal. Of dated studies that share a name, only one can be
-- live: that one's goal is live, or else the newest's.
INSERT INTO goals (id, uid, owner_id, name, name_key, day, created_at, deleted_at)
  SELECT id, uid, owner_id, name, name_key, interview_day, created_at,
         iif(row_number() OVER (PARTITION BY owner_id, name_key ORDER BY deleted_at IS NOT NULL, id DESC) > 1, deleted_at, NULL)
  FROM studies WHERE interview_day IS NOT NULL;
INSERT INTO goal_rounds (owner_id, goal_id, position, study_id) SELECT owner_id, id, 0, id FROM goals;
ALTER TABLE studies DROP COLUMN interview_day;

-- A study's count now holds without a date, and 0 is none. Format 1 stored 20 where nobody had set one.
ALTER TABLE studies RENAME COLUMN daily_reviews TO old_daily_reviews;
ALTER TABLE studies ADD COLUMN daily_reviews INTEGER NOT NULL DEFAULT 0;
UPDATE studies SET daily_reviews = old_daily_reviews WHERE old_daily_reviews <> 20;
ALTER TABLE studies DROP COLUMN old_daily_reviews;

-- What a plan reads besides its items: the recent days' work, the person's own times, and the misses of interviews.
CREATE INDEX reviews_by_last_day ON subtopic_state (owner_id, last_day) WHERE NOT is_new;
CREATE INDEX timed_attempts ON attempts (owner_id, at) WHERE minutes > 0;
CREATE INDEX missed_attempts ON attempts (owner_id, day) WHERE interview_id IS NOT NULL AND score < 3;
CREATE INDEX reopenings ON adjustments (owner_id, day) WHERE action = 'reopen';
