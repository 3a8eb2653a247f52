package store

// TreeRow is a study, topic or subtopic as an import compares it with a file's.
type TreeRow struct {
	ID, ParentID    int64 // a study's parent is 0
	UID             int64
	Name, Key       string
	Deleted, Paused bool
}

func (r *TreeRow) fields() []any {
	return []any{&r.ID, &r.UID, &r.Name, &r.Key, &r.Deleted, &r.ParentID, &r.Paused}
}

// EachTreeRow calls f with each of the owner's nodes of a kind, oldest first, deleted ones included.
func (tx *Tx) EachTreeRow(kind Kind, f func(TreeRow)) error {
	parentAndPaused := map[Kind]string{KindStudy: "0, 0", KindTopic: "study_id, 0", KindSubtopic: "topic_id, paused"}[kind]
	var r TreeRow
	return tx.each(r.fields(), func() error { f(r); return nil },
		`SELECT id, uid, name, name_key, deleted_at IS NOT NULL, `+parentAndPaused+` FROM `+tables[kind]+` WHERE +owner_id = ? ORDER BY id`, tx.Owner.ID)
}
