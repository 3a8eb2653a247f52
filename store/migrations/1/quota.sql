-- The bytes that each metered owner stores. The triggers that keep it are temporary: see store/quota.go.
CREATE TABLE usage (
  owner_id INTEGER PRIMARY KEY REFERENCES owners,
  bytes    INTEGER NOT NULL
) STRICT;
