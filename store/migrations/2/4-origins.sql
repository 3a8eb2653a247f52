-- Where an imported study, topic or subtopic came from, and what it came with.
-- Importing that file again merges three ways: the file, the item, and this.
CREATE TABLE origins (
  id          INTEGER PRIMARY KEY,
  owner_id    INTEGER NOT NULL REFERENCES owners,
  kind        TEXT NOT NULL,
  item_id     INTEGER NOT NULL,
  key         TEXT NOT NULL,    -- what the file calls it: a place, or a guid
  file        INTEGER NOT NULL, -- a digest of the file's path; 0 if that is not known
  study_id    INTEGER NOT NULL, -- the study within which the key holds; 0 for a study
  parent_id   INTEGER NOT NULL, -- where the file put it
  digests     TEXT NOT NULL,    -- "field=digest" for each field that had a value, parted by spaces
  imported_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX origins_by_item ON origins (owner_id, kind, item_id, key);

-- The other rows of format 1's table are about coach's own exports.
INSERT INTO origins
  SELECT id, owner_id, kind, item_id, key, 0, study_id, parent_id,
         printf('name=%016x', name)
           || iif(body <> 0, printf(' description=%016x', body), '')
           || iif(url <> 0, printf(' url=%016x', url), '')
           || iif(deleted, ' deleted=1', ''),
         0
  FROM sources WHERE key GLOB 'place:*' OR key GLOB 'anki:*';
