package store

import (
	"cmp"
	"errors"
	"slices"
)

// EachInterview calls f, oldest first, with the archived interviews of every
// account: those of one study, or with 0 all.
func (tx *Tx) EachInterview(studyID int64, f func(Interview) error) error {
	var iv Interview
	return tx.each(iv.fields(), func() error { return f(iv) },
		`SELECT `+interviewColumns+` FROM interviews WHERE owner_id = ?1 AND NOT erased AND (?2 = 0 OR study_id = ?2) ORDER BY created_at, id`,
		tx.Owner.ID, studyID)
}

// MergeInterview puts an exported interview back, and reports whether it was
// new here. study and subtopic turn the export's ids into this database's, or
// into 0 for one that was not imported. Of two copies the one that got further
// gives the transcript, and merging again changes nothing.
func (tx *Tx) MergeInterview(in Interview, study, subtopic func(exported int64) int64) (added bool, err error) {
	in = in.remapped(study, subtopic)
	in.Source = cmp.Or(in.Source, SourceCadence) // format 1 had no other
	held, err := tx.Interview(in.SessionID)
	if errors.Is(err, ErrNotFound) {
		err = tx.SaveInterview(in)
		if errors.Is(err, ErrErased) {
			return false, nil
		}
		return true, err
	}
	if err != nil {
		return false, err
	}

	merged := held
	if len(in.Turns) > len(held.Turns) || in.Scorecard != nil && held.Scorecard == nil && len(in.Turns) == len(held.Turns) {
		merged = in
	}
	merged.StudyID = cmp.Or(held.StudyID, in.StudyID)
	merged.Chosen = union(held.Chosen, in.Chosen, func(id int64) int64 { return id })
	merged.Filed = union(held.Filed, in.Filed, func(g FiledGap) string { return g.Gap })
	merged.Unsent = slices.DeleteFunc(
		union(held.Unsent, in.Unsent, func(u Unsent) Unsent { return Unsent{Content: u.Content, Question: u.Question} }),
		func(u Unsent) bool { // one copy may have delivered what the other still holds
			return slices.ContainsFunc(merged.Turns, func(t Turn) bool { return t.Index == u.After+1 && t.Content == u.Content })
		})
	return false, tx.SaveInterview(merged)
}

func (iv Interview) remapped(study, subtopic func(int64) int64) Interview {
	if iv.StudyID != nil {
		iv.StudyID = new(study(*iv.StudyID)) // SaveInterview stores 0 as none
	}
	subtopics := func(exported []int64) (ids []int64) {
		for _, old := range exported {
			if id := subtopic(old); id != 0 {
				ids = append(ids, id)
			}
		}
		return ids
	}
	iv.Chosen = subtopics(iv.Chosen)
	iv.Filed = slices.Clone(iv.Filed)
	for i := range iv.Filed {
		iv.Filed[i].SubtopicID = subtopic(iv.Filed[i].SubtopicID)
	}
	return iv
}

// union returns a, followed by each element of b whose key is new.
func union[T any, K comparable](a, b []T, key func(T) K) []T {
	for _, candidate := range b {
		if !slices.ContainsFunc(a, func(v T) bool { return key(v) == key(candidate) }) {
			a = append(a, candidate)
		}
	}
	return a
}
