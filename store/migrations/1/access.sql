-- Who may reach the HTTP server. Every secret is kept as its SHA-256 hash.
-- A level is 1 for reading and 2 for writing.

-- A token names its owner in text, with no owner_id, so that it outlives a wipe of their data.
CREATE TABLE tokens (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  owner      TEXT NOT NULL,
  name       TEXT NOT NULL,
  name_key   TEXT NOT NULL,
  level      INTEGER NOT NULL,
  hash       BLOB NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  UNIQUE (owner, name_key)
) STRICT;

CREATE TABLE oauth_clients (
  seq           INTEGER PRIMARY KEY,
  id            TEXT NOT NULL UNIQUE,
  name          TEXT NOT NULL,
  redirect_uris TEXT NOT NULL, -- separated by spaces
  secret_hash   BLOB
) STRICT;

-- One approval, from its code to its latest refresh token.
CREATE TABLE oauth_grants (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  token_id     INTEGER NOT NULL REFERENCES tokens ON DELETE CASCADE,
  client_id    TEXT NOT NULL, -- a registered client's id, or the URL of a metadata document
  client_name  TEXT NOT NULL,
  redirect_uri TEXT NOT NULL,
  challenge    TEXT NOT NULL,
  resource     TEXT NOT NULL,
  level        INTEGER NOT NULL,
  code_hash    BLOB NOT NULL UNIQUE,
  family_hash  BLOB UNIQUE, -- the part that all its refresh tokens share; NULL until the code is used
  refresh_hash BLOB,
  expires_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX oauth_grants_by_token ON oauth_grants (token_id);
CREATE INDEX oauth_grants_by_client ON oauth_grants (client_id);

CREATE TABLE oauth_access (
  seq        INTEGER PRIMARY KEY,
  grant_id   INTEGER NOT NULL REFERENCES oauth_grants ON DELETE CASCADE,
  hash       BLOB NOT NULL UNIQUE,
  level      INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX oauth_access_by_grant ON oauth_access (grant_id);
