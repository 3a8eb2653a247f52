-- What it takes to merge two databases. In the first three tables a row of
-- another table is named by that table's name (list) and its id (row_id).

-- When each field was last edited. One that has no row here is as it was made.
-- A stamp is Unix milliseconds, raised where need be above the field's stamp
-- before, so an edit outranks the value that it replaced whatever the clock says.
-- Triggers fill this table and the next: see store/tracked.go.
CREATE TABLE edits (
  owner_id INTEGER NOT NULL REFERENCES owners,
  list     TEXT NOT NULL,
  row_id   INTEGER NOT NULL,
  field    TEXT NOT NULL,
  stamp    INTEGER NOT NULL,
  pending  INTEGER NOT NULL, -- the clock has not been read for it yet
  PRIMARY KEY (owner_id, list, row_id, field)
) STRICT, WITHOUT ROWID;
CREATE INDEX edits_pending ON edits (owner_id) WHERE pending;

-- A setting that was chosen outranks one that never was.
INSERT INTO edits SELECT id, 'owners', id, 'timezone', 1, 0 FROM owners WHERE timezone <> '';
INSERT INTO edits SELECT id, 'owners', id, 'day_start', 1, 0 FROM owners WHERE day_start <> 4;

-- A date that an import gave a study, and that was cleared since, is a goal that was removed.
-- Only its digest is left, so each day from 2020 to 2039 is tried.
WITH RECURSIVE days (day) AS (SELECT 18262 UNION ALL SELECT day + 1 FROM days WHERE day < 25566)
INSERT INTO goals (id, uid, owner_id, name, name_key, day, created_at, deleted_at)
  SELECT s.id, s.uid, s.owner_id, s.name, s.name_key, max(day), s.created_at, s.created_at
  FROM sources i CROSS JOIN studies s ON i.kind = 'study' AND s.id = i.item_id CROSS JOIN days
  WHERE (i.key = '' OR i.key GLOB 'coach:*') AND s.id NOT IN (SELECT id FROM goals)
    AND i.body IN (digest(date(day * 86400, 'unixepoch') || ' 20'), digest(date(day * 86400, 'unixepoch') || ' ' || s.daily_reviews))
  GROUP BY s.id;
INSERT INTO edits SELECT owner_id, 'goals', id, 'deleted_at', 1, 0 FROM goals WHERE id NOT IN (SELECT goal_id FROM goal_rounds);
INSERT INTO goal_rounds (owner_id, goal_id, position, study_id)
  SELECT owner_id, id, 0, id FROM goals WHERE id NOT IN (SELECT goal_id FROM goal_rounds);

-- A field that is as another machine's export last gave it yields to that machine's, and one that
-- was edited since outranks it: see AsImported in store/edit.go. A study's digest is of its date and its count.
WITH imported AS (SELECT * FROM sources WHERE key = '' OR key GLOB 'coach:*'),
  study AS (SELECT s.*, i.name AS name_was, i.body, i.deleted FROM imported i JOIN studies s ON i.kind = 'study' AND s.id = i.item_id),
  topic AS (SELECT t.*, i.name AS name_was, i.deleted, i.owner_id AS owner FROM imported i JOIN topics t ON i.kind = 'topic' AND t.id = i.item_id),
  item AS (SELECT s.*, i.name AS name_was, i.body, i.url AS url_was, i.deleted, i.parent_id
           FROM imported i JOIN subtopics s ON i.kind = 'subtopic' AND s.id = i.item_id),
  compared (owner_id, list, row_id, field, same) AS (
    SELECT owner_id, 'studies', id, 'name', digest(name) = name_was FROM study
    UNION ALL SELECT owner_id, 'studies', id, 'deleted_at', (deleted_at IS NOT NULL) = deleted FROM study
    UNION ALL SELECT g.owner_id, 'goals', g.id, 'day',
      digest(date(g.day * 86400, 'unixepoch') || ' ' || iif(s.daily_reviews, s.daily_reviews, 20)) = s.body FROM study s JOIN goals g ON g.id = s.id
    UNION ALL SELECT owner, 'topics', id, 'name', digest(name) = name_was FROM topic
    UNION ALL SELECT owner, 'topics', id, 'deleted_at', (deleted_at IS NOT NULL) = deleted FROM topic
    UNION ALL SELECT owner_id, 'subtopics', id, 'name', digest(name) = name_was FROM item
    UNION ALL SELECT owner_id, 'subtopics', id, 'description', digest(description) = body FROM item
    UNION ALL SELECT owner_id, 'subtopics', id, 'url', digest(url) = url_was FROM item
    UNION ALL SELECT owner_id, 'subtopics', id, 'topic_id', topic_id = parent_id FROM item
    UNION ALL SELECT owner_id, 'subtopics', id, 'deleted_at', (deleted_at IS NOT NULL) = deleted FROM item)
INSERT INTO edits SELECT owner_id, list, row_id, field, iif(max(same), -1, 1), 0 FROM compared GROUP BY owner_id, list, row_id, field;

-- The texts that edits and merges have replaced. Those of interviews are never kept.
CREATE TABLE earlier_texts (
  id          INTEGER PRIMARY KEY,
  owner_id    INTEGER NOT NULL REFERENCES owners,
  list        TEXT NOT NULL,
  row_id      INTEGER NOT NULL,
  field       TEXT NOT NULL,
  stamp       INTEGER NOT NULL, -- of the edit that wrote it; 0 if the row was made with it
  replaced_at INTEGER,          -- NULL until the clock has been read
  conflict    INTEGER NOT NULL, -- it lost to an edit that was made without knowing of it
  text        TEXT NOT NULL
) STRICT;
CREATE INDEX earlier_texts_by_row ON earlier_texts (owner_id, list, row_id);
CREATE INDEX earlier_texts_pending ON earlier_texts (owner_id) WHERE replaced_at IS NULL;

-- Rows made under one name on two machines become one, which keeps the lowest of their uids. These are the others.
CREATE TABLE aliases (
  owner_id INTEGER NOT NULL REFERENCES owners,
  list     TEXT NOT NULL,
  row_id   INTEGER NOT NULL,
  uid      INTEGER NOT NULL,
  PRIMARY KEY (owner_id, list, row_id, uid)
) STRICT, WITHOUT ROWID;

-- Format 1 kept them as "coach:" and 16 hexadecimal digits, which JSON5 reads 8 at
-- a time. 4-origins.sql has taken the rest of what is worth keeping in that table.
INSERT OR IGNORE INTO aliases
  SELECT owner_id, iif(kind = 'study', 'studies', kind || 's'), item_id,
         (('0x' || substr(key, 7, 8)) ->> '$') << 32 | (('0x' || substr(key, 15, 8)) ->> '$')
  FROM sources WHERE key GLOB 'coach:*' AND length(unhex(substr(key, 7))) = 8;
DROP TABLE sources;

-- A wipe deletes links after it has emptied edits, and that counts as editing them.
CREATE TRIGGER owner_wiped AFTER DELETE ON owners BEGIN
  DELETE FROM edits WHERE owner_id = old.id;
END;

-- The folder that an owner syncs through.
CREATE TABLE sync_folders (
  owner_id INTEGER PRIMARY KEY REFERENCES owners,
  path     TEXT NOT NULL,
  active   INTEGER NOT NULL,
  machine  TEXT NOT NULL,    -- names this database's file in the folder
  home     TEXT NOT NULL,    -- tells this database from a copy of it, which needs another name
  revision INTEGER NOT NULL, -- counts the owner's writes
  written  INTEGER NOT NULL, -- the revision that is in the file
  files    TEXT NOT NULL,    -- JSON: the folder's files as they were when last read
  unread   TEXT NOT NULL     -- JSON: what syncs in the background have to tell the person
) STRICT;
