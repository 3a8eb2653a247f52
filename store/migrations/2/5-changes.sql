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
