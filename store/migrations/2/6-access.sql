-- A grant may have several refresh tokens that work, because clients refresh
-- twice at once: see Refresh in prep/access.
CREATE TABLE oauth_refresh (
  seq        INTEGER PRIMARY KEY,
  grant_id   INTEGER NOT NULL REFERENCES oauth_grants ON DELETE CASCADE,
  hash       BLOB NOT NULL,
  issued_at  INTEGER NOT NULL,
  retires_at INTEGER -- NULL until it, or a much later one, is used
) STRICT;
CREATE INDEX oauth_refresh_by_grant ON oauth_refresh (grant_id);

INSERT INTO oauth_refresh (grant_id, hash, issued_at) SELECT id, refresh_hash, 0 FROM oauth_grants WHERE refresh_hash IS NOT NULL;
ALTER TABLE oauth_grants DROP COLUMN refresh_hash;

-- A server of the release before may still have the file open. It never looks at
-- the format again, and would write rows that no merge or goal knows of. Each of
-- its transactions begins by reading this column, and now fails there.
ALTER TABLE owners RENAME COLUMN reviews TO predictions;
