package store

// WholeInterview is an interview, or the marker of an erased one, with the id by which attempts point to it.
type WholeInterview struct {
	ID     int64
	Erased bool
	Interview
}

func (iv *WholeInterview) fields() []any { return append(iv.Interview.fields(), &iv.ID, &iv.Erased) }

// EachWholeInterview calls f with the interviews of every account.
func (tx *Tx) EachWholeInterview(p Part, f func(int64, WholeInterview) error) error {
	return eachWhole(tx, p, f, `SELECT id, `+interviewColumns+`, id, erased FROM interviews
		WHERE +owner_id = ?1 AND ?2 IN (0, study_id) AND id > ?3 ORDER BY id`)
}

// ReserveInterview gives an interview that is about to be saved an id, which must be free.
func (tx *Tx) ReserveInterview(id int64, sessionID string, source InterviewSource) error {
	blank := Interview{SessionID: sessionID, Source: source}
	values := append(blank.fields(), id, tx.Owner.ID)
	_, err := tx.exec(`INSERT INTO interviews (`+interviewColumns+`, id, owner_id) VALUES (`+numberedSlots(1, len(values))+`)`, values...)
	return err
}
