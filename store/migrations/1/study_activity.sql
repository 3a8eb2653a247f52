-- Attempts that are not void, per study and day, so that the heat map and the
-- streak cost a row a day and not a row an attempt.
CREATE TABLE activity (
  owner_id INTEGER NOT NULL,
  study_id INTEGER NOT NULL,
  day      INTEGER NOT NULL,
  n        INTEGER NOT NULL,
  PRIMARY KEY (owner_id, study_id, day)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER activity_logged AFTER INSERT ON attempts WHEN NOT new.void BEGIN
  INSERT INTO activity SELECT new.owner_id, study_id, new.day, 1 FROM subtopic_state WHERE subtopic_id = new.subtopic_id
    ON CONFLICT DO UPDATE SET n = n + 1;
END;

CREATE TRIGGER activity_voided AFTER UPDATE OF void ON attempts BEGIN
  INSERT INTO activity SELECT new.owner_id, study_id, new.day, old.void - new.void FROM subtopic_state WHERE subtopic_id = new.subtopic_id
    ON CONFLICT DO UPDATE SET n = n + excluded.n;
END;

CREATE TRIGGER activity_moved AFTER UPDATE OF study_id ON subtopic_state WHEN old.study_id <> new.study_id BEGIN
  INSERT INTO activity SELECT new.owner_id, move.study_id, day, move.n
    FROM attempts, (SELECT old.study_id AS study_id, -1 AS n UNION ALL SELECT new.study_id, 1) move
    WHERE subtopic_id = new.subtopic_id AND void = 0
    ON CONFLICT DO UPDATE SET n = n + excluded.n;
END;
