package store

// Origin says where an imported study, topic or subtopic came from, and what it came with.
type Origin struct {
	Kind       Kind
	ItemID     int64
	Key        string // what the file calls it
	File       int64  // a digest of the file's path; 0 if that is not known
	StudyID    int64  // the study within which the key holds; 0 for a study
	ParentID   int64  // where the file put it
	Digests    string
	ImportedAt Unix
}

const originColumns = `kind, item_id, key, file, study_id, parent_id, digests, imported_at`

func (o *Origin) fields() []any {
	return []any{(*string)(&o.Kind), &o.ItemID, &o.Key, &o.File, &o.StudyID, &o.ParentID, &o.Digests, (*int64)(&o.ImportedAt)}
}

// EachOrigin calls f with the origins of all that is in a study, or with 0 in
// any, in the order of their positions, from the one after the given position.
func (tx *Tx) EachOrigin(studyID, after int64, f func(position int64, o Origin) error) error {
	var position int64
	var o Origin
	return tx.each(append([]any{&position}, o.fields()...), func() error { return f(position, o) },
		`SELECT id, `+originColumns+` FROM origins WHERE +owner_id = ?1 AND id > ?3 AND (?2 = 0 OR ?2 = CASE kind
			WHEN 'study' THEN item_id
			WHEN 'topic' THEN (SELECT study_id FROM topics WHERE id = item_id)
			ELSE (SELECT study_id FROM subtopic_state WHERE subtopic_id = item_id) END)
		ORDER BY id`, tx.Owner.ID, studyID, after)
}

// SaveOrigin records what an import has just read.
func (tx *Tx) SaveOrigin(o Origin) error {
	_, err := tx.exec(`REPLACE INTO origins (`+originColumns+`, owner_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`, tx.originValues(o)...)
	return err
}

// AddOrigin records an origin from another database, unless this one has read that file since.
// Between two of the same second, every machine makes the same choice.
func (tx *Tx) AddOrigin(o Origin) error {
	_, err := tx.exec(`INSERT INTO origins (`+originColumns+`, owner_id) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
		ON CONFLICT DO UPDATE SET (file, study_id, parent_id, digests, imported_at) = (?4, ?5, ?6, ?7, ?8)
		WHERE (?8, ?7, ?4) > (imported_at, digests, file)`, tx.originValues(o)...)
	return err
}

func (tx *Tx) originValues(o Origin) []any {
	return []any{string(o.Kind), o.ItemID, o.Key, o.File, o.StudyID, o.ParentID, o.Digests, int64(o.ImportedAt), tx.Owner.ID}
}
