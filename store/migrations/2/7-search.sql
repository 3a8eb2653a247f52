-- The search index, in segments of several parts: see prep/searchindex.go. It
-- can always be made again from the rows that it describes.
CREATE TABLE search_index (
  owner_id INTEGER NOT NULL,
  part     INTEGER NOT NULL,
  segment  INTEGER NOT NULL,
  data     BLOB NOT NULL,
  PRIMARY KEY (owner_id, part, segment)
) STRICT;

-- The subtopics that have changed since they were indexed. A write only notes
-- them here, so that logging and importing do not pay for the index.
CREATE TABLE search_backlog (
  owner_id    INTEGER NOT NULL,
  subtopic_id INTEGER NOT NULL,
  PRIMARY KEY (owner_id, subtopic_id)
) STRICT, WITHOUT ROWID;
INSERT INTO search_backlog SELECT owner_id, id FROM subtopics;

CREATE TRIGGER search_subtopic_added AFTER INSERT ON subtopics BEGIN
  INSERT INTO search_backlog VALUES (new.owner_id, new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER search_subtopic_edited AFTER UPDATE ON subtopics BEGIN
  INSERT INTO search_backlog VALUES (new.owner_id, new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER search_subtopic_hidden AFTER UPDATE OF live ON subtopic_state WHEN old.live <> new.live BEGIN
  INSERT INTO search_backlog VALUES (new.owner_id, new.subtopic_id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER search_attempt_added AFTER INSERT ON attempts WHEN new.notes <> '' OR new.question <> '' OR new.answer <> '' BEGIN
  INSERT INTO search_backlog VALUES (new.owner_id, new.subtopic_id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER search_attempt_changed AFTER UPDATE OF subtopic_id, void, notes, question, answer ON attempts BEGIN
  INSERT INTO search_backlog VALUES (new.owner_id, old.subtopic_id), (new.owner_id, new.subtopic_id) ON CONFLICT DO NOTHING;
END;

-- An interview's tokens, a line for each passage. They stay out of search_index,
-- because one interview can be erased at once only from behind padding, as in its own table.
CREATE TABLE interview_tokens (
  interview_id INTEGER PRIMARY KEY REFERENCES interviews ON DELETE CASCADE,
  padding      BLOB NOT NULL DEFAULT (zeroblob(4096)),
  tokens       TEXT NOT NULL
) STRICT;
CREATE TRIGGER search_interview_changed AFTER UPDATE ON interviews BEGIN
  DELETE FROM interview_tokens WHERE interview_id = new.id;
END;
