-- Where an imported study, topic or subtopic came from, and digests of what it
-- came with. They tell a change in the file from a change by the user.
CREATE TABLE sources (
  id        INTEGER PRIMARY KEY,
  owner_id  INTEGER NOT NULL REFERENCES owners,
  kind      TEXT NOT NULL,
  item_id   INTEGER NOT NULL,
  key       TEXT NOT NULL,    -- empty if the item's own uid is the key
  study_id  INTEGER NOT NULL, -- the study within which the key holds; 0 for all
  parent_id INTEGER NOT NULL,
  name      INTEGER NOT NULL,
  body      INTEGER NOT NULL, -- a subtopic's description, or a study's goal
  url       INTEGER NOT NULL,
  deleted   INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX sources_by_item ON sources (owner_id, kind, item_id, key);

-- The last attempt that an import added. Up to it, ids do not say what was logged last.
CREATE TABLE imported_attempts (
  owner_id INTEGER PRIMARY KEY REFERENCES owners,
  last_id  INTEGER NOT NULL
) STRICT;
