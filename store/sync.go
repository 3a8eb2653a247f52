package store

// SyncFolder is the folder that an owner syncs through, and what this database knows of it.
type SyncFolder struct {
	Path    string
	Active  bool
	Machine string // names this database's file
	Home    string // the database file that the name was made for

	Revision int64 // counts the owner's writes
	Written  int64 // the revision that is in this database's file

	Files  map[string]SyncFile // by name, as they were when last read or written
	Unread []string            // what syncs in the background have to tell the person
}

// SyncFile is as much of a file as shows that it has changed.
type SyncFile struct {
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`          // in Unix nanoseconds
	ReadBy   int    `json:"read_by"`           // the format of the release that saw it
	Problem  string `json:"problem,omitempty"` // why it was skipped
}

func (f *SyncFolder) fields() []any {
	return []any{&f.Path, &f.Active, &f.Machine, &f.Home, &f.Written, asJSON(&f.Files), asJSON(&f.Unread), &f.Revision}
}

// SyncFolder returns the owner's folder, or [ErrNotFound] if they have never synced.
func (tx *Tx) SyncFolder() (SyncFolder, error) {
	return one[SyncFolder](tx, `SELECT path, active, machine, home, written, files, unread, revision FROM sync_folders WHERE owner_id = ?`, tx.Owner.ID)
}

// SaveSyncFolder stores the folder. It leaves the revision of one that is there, which only [Tx.FinishEdits] counts.
func (tx *Tx) SaveSyncFolder(f SyncFolder) error {
	_, err := tx.exec(`INSERT INTO sync_folders (path, active, machine, home, written, files, unread, revision, owner_id)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
		ON CONFLICT DO UPDATE SET (path, active, machine, home, written, files, unread) = (?1, ?2, ?3, ?4, ?5, ?6, ?7)`,
		append(f.fields(), tx.Owner.ID)...)
	return err
}
