package store

// Gap marks a subtopic as one that scorecards raised. Its JSON form is the one in exports.
type Gap struct {
	SubtopicID int64  `json:"subtopic_id"`
	Key        string `json:"key"`   // the gap's words, as they are compared
	Times      int    `json:"times"` // the number of interviews that raised it
}

func (g *Gap) fields() []any { return []any{&g.SubtopicID, &g.Key, &g.Times} }

// Gap returns the live gap with the given key in a study, or with 0 in any, wherever it has been moved.
func (tx *Tx) Gap(studyID int64, key string) (Gap, error) {
	return one[Gap](tx, `SELECT subtopic_id, gap_key, times FROM gaps g CROSS JOIN subtopic_state st USING (subtopic_id)
		WHERE g.owner_id = ? AND gap_key = ? AND ? IN (0, st.study_id) AND st.live ORDER BY subtopic_id LIMIT 1`, tx.Owner.ID, key, studyID)
}

// GapOf returns the mark of an item that is a gap.
func (tx *Tx) GapOf(subtopicID int64) (Gap, error) {
	return one[Gap](tx, `SELECT subtopic_id, gap_key, times FROM gaps WHERE subtopic_id = ? AND owner_id = ?`, subtopicID, tx.Owner.ID)
}

// NamedGap is a gap with the name that its item has now.
type NamedGap struct {
	Gap
	Name string
}

func (g *NamedGap) fields() []any { return append(g.Gap.fields(), &g.Name) }

// NamedGaps lists the live gaps of all studies, the most often raised first.
func (tx *Tx) NamedGaps() ([]NamedGap, error) {
	return all[NamedGap](tx, `SELECT subtopic_id, gap_key, times, s.name
		FROM gaps g CROSS JOIN subtopic_state st USING (subtopic_id) CROSS JOIN subtopics s ON s.id = subtopic_id
		WHERE g.owner_id = ? AND st.live ORDER BY times DESC, subtopic_id`, tx.Owner.ID)
}

// SaveGap records a gap of one of the owner's subtopics. Its count never falls.
func (tx *Tx) SaveGap(g Gap) error {
	return tx.update(`INSERT INTO gaps (subtopic_id, gap_key, times, owner_id)
		SELECT id, ?2, ?3, owner_id FROM subtopics WHERE id = ?1 AND owner_id = ?4
		ON CONFLICT DO UPDATE SET gap_key = ?2, times = max(times, ?3)`, append(g.fields(), tx.Owner.ID)...)
}

// EachGap calls f with the gaps of a study, or with 0 of all studies, deleted ones included.
func (tx *Tx) EachGap(studyID int64, f func(Gap) error) error {
	var g Gap
	return tx.each(g.fields(), func() error { return f(g) },
		`SELECT subtopic_id, gap_key, times FROM gaps g CROSS JOIN subtopic_state st USING (subtopic_id)
		WHERE g.owner_id = ?1 AND (?2 = 0 OR st.study_id = ?2) ORDER BY subtopic_id`, tx.Owner.ID, studyID)
}
