package store

import "strings"

// Search scans instead of keeping a full-text index, which would slow every
// write and keep words after their rows were erased. SQL only rules rows out:
// it passes those that hold the anchor, and those that are not ASCII, whose case
// and accents LIKE cannot fold. The caller decides on the rest.

func mayHold(columns ...string) string {
	tests := make([]string, len(columns))
	for i, c := range columns {
		tests[i] = c + ` LIKE ?2 OR length(` + c + `) <> octet_length(` + c + `)`
	}
	return `(` + strings.Join(tests, " OR ") + `)`
}

// ScanSubtopics calls f with each live subtopic. The description is left out
// unless it or the name may hold anchor, which has no LIKE wildcard.
func (tx *Tx) ScanSubtopics(anchor string, f func(id int64, name, description string)) error {
	tx.interruptible()
	var id int64
	var name, description string
	return tx.each([]any{&id, &name, &description}, func() error { f(id, name, description); return nil },
		`SELECT s.id, s.name, iif(`+mayHold("s.name", "s.description")+`, s.description, '')
		FROM studies y CROSS JOIN topics t ON t.study_id = y.id CROSS JOIN subtopics s ON s.topic_id = t.id
		WHERE y.owner_id = ?1 AND y.deleted_at IS NULL AND t.deleted_at IS NULL AND s.deleted_at IS NULL`,
		tx.Owner.ID, "%"+anchor+"%")
}

// ScanAttempts calls f, oldest first, with each attempt whose notes or question
// may hold anchor, and with byName also those whose subtopic's name may. Attempts
// on deleted subtopics are among them. A join to leave those out would cost a
// seek for each row, and so would the reverse order.
func (tx *Tx) ScanAttempts(anchor string, byName bool, f func(subtopicID int64, notes, question string)) error {
	tx.interruptible()
	var id int64
	var notes, question string
	return tx.each([]any{&id, &notes, &question}, func() error { f(id, notes, question); return nil },
		`SELECT subtopic_id, notes, question FROM attempts WHERE owner_id = ?1 AND NOT void AND (`+mayHold("notes", "question")+`
			OR ?3 AND subtopic_id IN (SELECT id FROM subtopics WHERE owner_id = ?1 AND deleted_at IS NULL AND `+mayHold("name")+`))
		ORDER BY id`, tx.Owner.ID, "%"+anchor+"%", byName)
}

// ScanInterviews calls f, newest first, with each interview that may hold
// anchor, in an account's archive or in all. JSON escapes no letter or digit, so
// the anchor shows in the stored text.
func (tx *Tx) ScanInterviews(a Account, anchor string, f func(Interview)) error {
	tx.interruptible()
	var iv Interview
	return tx.each(iv.fields(), func() error { f(iv); return nil },
		`SELECT `+interviewColumns+` FROM interviews WHERE owner_id = ?1 AND NOT erased AND (?3 = '' OR source <> 'cadence' OR server = ?3 AND email = ?4)
		AND `+mayHold("role_title", "focus_areas", "turns", "unsent", "scorecard")+` ORDER BY created_at DESC, id DESC`,
		tx.Owner.ID, "%"+anchor+"%", a.Server, a.Email)
}
