-- One row, by which a WAL shows which state of which file it continues: see store/lineage.go.
-- That reads it from the end of a page, so it has nothing but these four values of 8 bytes.
CREATE TABLE lineage (
  label    BLOB NOT NULL, -- bytes that no text has
  previous BLOB NOT NULL, -- zeros in a file from before this table
  current  BLOB NOT NULL,
  file     BLOB NOT NULL  -- the number of the file that it was written for; zeros if unknown
) STRICT;
INSERT INTO lineage VALUES (x'00ff636f6368ff00', zeroblob(8), randomblob(8), zeroblob(8));
