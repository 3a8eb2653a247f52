-- Items gain a type, a time, a question and the person's own answer, and can be paused.
-- The columns of an item's content are named as in item.Fields.
ALTER TABLE subtopics ADD COLUMN type      TEXT NOT NULL DEFAULT 'concept';
ALTER TABLE subtopics ADD COLUMN minutes   REAL NOT NULL DEFAULT 0; -- 0 leaves it to the type
ALTER TABLE subtopics ADD COLUMN paused    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subtopics ADD COLUMN question  TEXT NOT NULL DEFAULT '';
ALTER TABLE subtopics ADD COLUMN my_answer TEXT NOT NULL DEFAULT '';

-- The two functions are item.Classify: see store/classify.go.
WITH flashcards AS (SELECT item_id FROM sources WHERE kind = 'subtopic' AND key GLOB 'anki:*')
UPDATE subtopics SET type    = classified_type(description, url, id IN flashcards),
                     minutes = classified_minutes(description, url, id IN flashcards);

-- The stories that answer a question.
CREATE TABLE story_links (
  subtopic_id INTEGER NOT NULL REFERENCES subtopics,
  story_id    INTEGER NOT NULL REFERENCES subtopics,
  owner_id    INTEGER NOT NULL REFERENCES owners,
  PRIMARY KEY (subtopic_id, story_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX story_links_by_story ON story_links (story_id);

ALTER TABLE attempts ADD COLUMN answer       TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN minutes      REAL NOT NULL DEFAULT 0; -- 0 if it was not timed
ALTER TABLE attempts ADD COLUMN interview_id INTEGER;                 -- the interview that it was made in

-- An attempt's uid is the system clock's nanoseconds when it was written, or 0 if
-- that is unknown. It tells apart, and orders, attempts that have the same instant.
ALTER TABLE attempts ADD COLUMN uid INTEGER NOT NULL DEFAULT 0;
DROP INDEX attempts_by_subtopic;
CREATE INDEX attempts_by_subtopic ON attempts (subtopic_id, void, at, uid);

-- Changes to a schedule that are not attempts. Like attempts they are only ever
-- appended, and a subtopic's state is the two logs replayed in order of time.
-- At one instant, attempts come first.
CREATE TABLE adjustments (
  id          INTEGER PRIMARY KEY,
  owner_id    INTEGER NOT NULL REFERENCES owners,
  subtopic_id INTEGER NOT NULL REFERENCES subtopics,
  at          INTEGER NOT NULL,
  day         INTEGER NOT NULL,
  action      TEXT NOT NULL CHECK (action IN ('reopen', 'known', 'reset')),
  uid         INTEGER NOT NULL DEFAULT 0, -- as an attempt's
  void        INTEGER NOT NULL DEFAULT 0,
  saved       TEXT -- the schedule before, for undo; NULL if it came from a file
) STRICT;
CREATE INDEX adjustments_by_subtopic ON adjustments (subtopic_id, at);

-- The state repeats what planning reads, so that planning reads no text.
ALTER TABLE subtopic_state RENAME COLUMN fresh TO is_new;
ALTER TABLE subtopic_state ADD COLUMN type        TEXT NOT NULL DEFAULT 'concept';
ALTER TABLE subtopic_state ADD COLUMN minutes     REAL NOT NULL DEFAULT 0;
ALTER TABLE subtopic_state ADD COLUMN paused      INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subtopic_state ADD COLUMN adjusted_at INTEGER NOT NULL DEFAULT 0; -- of the latest adjustment
UPDATE subtopic_state SET (type, minutes) = (s.type, s.minutes) FROM subtopics s WHERE s.id = subtopic_id;

DROP VIEW placement;
CREATE VIEW placement AS
  SELECT s.id AS subtopic_id, s.topic_id, t.study_id, coalesce(s.deleted_at, t.deleted_at, y.deleted_at) IS NULL AS live,
         s.type, s.minutes, s.paused
  FROM subtopics s JOIN topics t ON t.id = s.topic_id JOIN studies y ON y.id = t.study_id;

CREATE TRIGGER subtopic_retyped AFTER UPDATE OF type, minutes, paused ON subtopics
WHEN (old.type, old.minutes, old.paused) <> (new.type, new.minutes, new.paused) BEGIN
  UPDATE subtopic_state SET (type, minutes, paused) = (new.type, new.minutes, new.paused) WHERE subtopic_id = new.id;
END;

-- The queue's indexes and counts leave out paused subtopics.
DROP INDEX reviews_by_owner;
DROP INDEX reviews_by_study;
DROP INDEX fresh_by_owner;
DROP INDEX fresh_by_study;
CREATE INDEX reviews_by_owner ON subtopic_state (owner_id, due_day, mastery) WHERE live AND NOT paused AND NOT is_new;
-- A plan reads every review of a study, so this one has all that it needs and spares it a look-up for each.
CREATE INDEX reviews_by_study ON subtopic_state (study_id, due_day, mastery, subtopic_id,
  owner_id, topic_id, type, minutes, last_day, streak, stability, difficulty, fails, last_at, adjusted_at)
  WHERE live AND NOT paused AND NOT is_new;
CREATE INDEX new_by_owner ON subtopic_state (owner_id) WHERE live AND NOT paused AND is_new;
CREATE INDEX new_by_study ON subtopic_state (study_id) WHERE live AND NOT paused AND is_new;

DROP TRIGGER count_added;
DROP TRIGGER count_moved;
ALTER TABLE due_counts RENAME COLUMN fresh TO is_new;

-- A study's reviews that are due by its owner's counted_day, so that listing studies
-- need not add up each day of a backlog. It is 0 while there is no such day.
ALTER TABLE owners  ADD COLUMN counted_day INTEGER;
ALTER TABLE studies ADD COLUMN due_count   INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER count_added AFTER INSERT ON subtopic_state WHEN new.live AND NOT new.paused BEGIN
  INSERT INTO due_counts VALUES (new.owner_id, new.study_id, new.is_new, new.due_day, 1)
    ON CONFLICT DO UPDATE SET n = n + 1;
  UPDATE studies SET due_count = due_count + 1
    WHERE id = new.study_id AND NOT new.is_new AND new.due_day <= (SELECT counted_day FROM owners WHERE id = new.owner_id);
END;

CREATE TRIGGER count_moved AFTER UPDATE OF study_id, live, paused, is_new, due_day ON subtopic_state
WHEN (old.study_id, old.live, old.paused, old.is_new, old.due_day) <> (new.study_id, new.live, new.paused, new.is_new, new.due_day) BEGIN
  UPDATE due_counts SET n = n - 1
    WHERE old.live AND NOT old.paused AND (owner_id, study_id, is_new, due_day) = (old.owner_id, old.study_id, old.is_new, old.due_day);
  DELETE FROM due_counts
    WHERE n = 0 AND (owner_id, study_id, is_new, due_day) = (old.owner_id, old.study_id, old.is_new, old.due_day);
  INSERT INTO due_counts SELECT new.owner_id, new.study_id, new.is_new, new.due_day, 1 WHERE new.live AND NOT new.paused
    ON CONFLICT DO UPDATE SET n = n + 1;
  UPDATE studies SET due_count = due_count - 1 WHERE id = old.study_id AND old.live AND NOT old.paused
    AND NOT old.is_new AND old.due_day <= (SELECT counted_day FROM owners WHERE id = old.owner_id);
  UPDATE studies SET due_count = due_count + 1 WHERE id = new.study_id AND new.live AND NOT new.paused
    AND NOT new.is_new AND new.due_day <= (SELECT counted_day FROM owners WHERE id = new.owner_id);
END;

-- What is live in each study and topic, paused or not, so that listing them counts nothing.
ALTER TABLE studies ADD COLUMN topic_count    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE studies ADD COLUMN subtopic_count INTEGER NOT NULL DEFAULT 0;
ALTER TABLE topics  ADD COLUMN subtopic_count INTEGER NOT NULL DEFAULT 0;
UPDATE topics SET subtopic_count = n
  FROM (SELECT topic_id, count(*) AS n FROM subtopic_state WHERE live GROUP BY topic_id) WHERE id = topic_id;
UPDATE studies SET (topic_count, subtopic_count) =
  (SELECT count(*), coalesce(sum(t.subtopic_count), 0) FROM topics t WHERE t.study_id = studies.id AND t.deleted_at IS NULL);

CREATE TRIGGER topic_counted AFTER INSERT ON topics WHEN new.deleted_at IS NULL BEGIN
  UPDATE studies SET topic_count = topic_count + 1 WHERE id = new.study_id;
END;

CREATE TRIGGER topic_recounted AFTER UPDATE OF study_id, deleted_at ON topics BEGIN
  UPDATE studies SET topic_count = topic_count - 1 WHERE id = old.study_id AND old.deleted_at IS NULL;
  UPDATE studies SET topic_count = topic_count + 1 WHERE id = new.study_id AND new.deleted_at IS NULL;
END;

CREATE TRIGGER subtopic_counted AFTER INSERT ON subtopic_state WHEN new.live BEGIN
  UPDATE topics  SET subtopic_count = subtopic_count + 1 WHERE id = new.topic_id;
  UPDATE studies SET subtopic_count = subtopic_count + 1 WHERE id = new.study_id;
END;

CREATE TRIGGER subtopic_recounted AFTER UPDATE OF topic_id, study_id, live ON subtopic_state
WHEN (old.topic_id, old.study_id, old.live) <> (new.topic_id, new.study_id, new.live) BEGIN
  UPDATE topics  SET subtopic_count = subtopic_count - old.live WHERE id = old.topic_id;
  UPDATE studies SET subtopic_count = subtopic_count - old.live WHERE id = old.study_id;
  UPDATE topics  SET subtopic_count = subtopic_count + new.live WHERE id = new.topic_id;
  UPDATE studies SET subtopic_count = subtopic_count + new.live WHERE id = new.study_id;
END;
